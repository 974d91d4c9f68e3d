export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

export function subtract(a: Float64Array, b: Float64Array): Float64Array {
  const difference = new Float64Array(a.length);
  for (let at = 0; at < a.length; at++) difference[at] = a[at] - b[at];
  return difference;
}

export function lengthOf(vector: Float64Array): number {
  return Math.sqrt(dot(vector, vector));
}
