import { Leaders } from '@isogloss/linalg';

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
  const leaders = new Leaders(1, Math.min(count, values.length), floor, keys);
  const { floors } = leaders;
  for (let at = 0; at < values.length && count > 0; at++)
    if (values[at] >= floors[0]) leaders.offer(0, values[at], at);
  return leaders.take(0);
}
