/**
 * The positions of the `count` largest values that reach `floor`, largest first. Of equal values the
 * one with the smaller key wins, or else the earlier. −Infinity is never returned.
 */
export function largest(
  values: ArrayLike<number>,
  count: number,
  floor = -Number.MAX_VALUE,
  keys?: Float64Array,
): number[] {
  const order = (a: number, b: number): number => values[b] - values[a] || (keys ? keys[a] - keys[b] : a - b);
  const kept: number[] = [];
  let bar = floor;
  for (let at = 0; at < values.length; at++) {
    if (!(values[at] >= bar)) continue;
    // Cutting back only when twice as many are held makes the cost of a kept value constant on average.
    if (kept.push(at) < 2 * count) continue;
    kept.sort(order).length = count;
    bar = values[kept[count - 1]];
  }
  return kept.sort(order).slice(0, count);
}
