import { allocate } from '@isogloss/core';

/** The distinct numbers as they first appear, and each number's position among those. */
export function renumber(numbers: Int32Array, bound: number): { indices: Int32Array; used: Int32Array } {
  const indices = allocate(Int32Array, numbers.length);
  const used = allocate(Int32Array, Math.min(bound, numbers.length));
  const positionAfter = new Int32Array(bound);
  let count = 0;
  for (let at = 0; at < numbers.length; at++) {
    const number = numbers[at];
    if (positionAfter[number] === 0) {
      used[count++] = number;
      positionAfter[number] = count;
    }
    indices[at] = positionAfter[number] - 1;
  }
  return { indices, used: used.subarray(0, count) };
}
