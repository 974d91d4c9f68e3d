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
  const isWorse = (a: number, b: number): boolean =>
    values[a] < values[b] ||
    (values[a] === values[b] && (keys && keys[a] !== keys[b] ? keys[a] > keys[b] : a > b));
  // The best so far, in a binary heap with the worst of them on top.
  const heap: number[] = [];
  const sink = (position: number, from: number, size: number): void => {
    let slot = from;
    for (let child = 2 * slot + 1; child < size; child = 2 * slot + 1) {
      if (child + 1 < size && isWorse(heap[child + 1], heap[child])) child++;
      if (!isWorse(heap[child], position)) break;
      heap[slot] = heap[child];
      slot = child;
    }
    heap[slot] = position;
  };
  let at = 0;
  for (; at < values.length && heap.length < count; at++) if (values[at] >= floor) heap.push(at);
  for (let slot = (heap.length >> 1) - 1; slot >= 0; slot--) sink(heap[slot], slot, heap.length);
  for (let bar = values[heap[0] ?? 0]; at < values.length; at++) {
    if (!(values[at] >= bar && isWorse(heap[0], at))) continue;
    sink(at, 0, count);
    bar = values[heap[0]];
  }
  for (let last = heap.length - 1; last > 0; last--) {
    const worst = heap[0];
    sink(heap[last], 0, last);
    heap[last] = worst;
  }
  return heap;
}
