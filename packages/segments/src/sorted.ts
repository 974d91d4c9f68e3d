/** How many of `length` items come before the first that fails `holds`. All after that one must fail it too. */
export function countWhile(length: number, holds: (at: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** In rising numbers, the position of the last that is at most `value`. */
export function lastAtMost(sorted: ArrayLike<number>, value: number): number {
  return countWhile(sorted.length, (at) => sorted[at] <= value) - 1;
}
