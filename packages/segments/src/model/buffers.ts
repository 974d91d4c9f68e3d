type Numbers = Int32Array | Float32Array | Float64Array;

/** The array itself if it holds `length` numbers, or else a longer copy. */
export function withRoom<T extends Numbers>(array: T, length: number): T {
  if (length <= array.length) return array;
  const longer = new (array.constructor as new (length: number) => T)(Math.ceil(1.5 * length));
  longer.set(array);
  return longer;
}
