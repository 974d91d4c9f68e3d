import { IsoglossError } from '@isogloss/core';

let scratch = new Float32Array(0);

/** The value that has `rank` others before it, from the largest down: Hoare's selection, on a copy. None may be NaN. */
export function valueAtRank(values: Float32Array, rank: number): number {
  if (values[rank] === undefined)
    throw new IsoglossError('usage', `There is no rank ${rank} among ${values.length} values.`);
  if (scratch.length < values.length) scratch = new Float32Array(2 * values.length);
  const numbers = scratch;
  numbers.set(values);
  for (let low = 0, high = values.length - 1; low < high; ) {
    const pivot = numbers[rank];
    let left = low;
    let right = high;
    while (left <= right) {
      while (numbers[left] > pivot) left++;
      while (numbers[right] < pivot) right--;
      if (left > right) break;
      const held = numbers[left];
      numbers[left++] = numbers[right];
      numbers[right--] = held;
    }
    if (right < rank) low = left;
    if (rank < left) high = right;
  }
  return numbers[rank];
}
