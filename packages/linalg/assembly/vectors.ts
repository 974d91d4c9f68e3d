import { addScaled, multiplyAdd, sumOfLanes } from './lanes';

export function dot(x: usize, y: usize, length: i32): f32 {
  const end = x + <usize>length * 4;
  let even = f32x4.splat(0);
  let odd = even;
  for (; x + 32 <= end; x += 32, y += 32) {
    even = multiplyAdd(v128.load(x), v128.load(y), even);
    odd = multiplyAdd(v128.load(x, 16), v128.load(y, 16), odd);
  }
  let sum = sumOfLanes(f32x4.add(even, odd));
  for (; x < end; x += 4, y += 4) sum += load<f32>(x) * load<f32>(y);
  return sum;
}

/** y += αx */
export function addMultiple(alpha: f32, x: usize, y: usize, length: i32): void {
  const end = x + <usize>length * 4;
  const weight = f32x4.splat(alpha);
  for (; x + 16 <= end; x += 16, y += 16) addScaled(y, weight, v128.load(x));
  for (; x < end; x += 4, y += 4) store<f32>(y, load<f32>(y) + alpha * load<f32>(x));
}

/**
 * Adds to y what rows `from` to `to` − 1 of a lower triangle give to Ax, as rows and as columns, so that
 * A is read once. Rows go four at a time: both bounds are multiples of four, and A is zero above its diagonal.
 */
export function addSymmetricProduct(a: usize, stride: usize, from: i32, to: i32, x: usize, y: usize): void {
  for (let i = <usize>from; i < <usize>to; i += 4) {
    const row0 = a + i * stride;
    const row1 = row0 + stride;
    const row2 = row1 + stride;
    const row3 = row2 + stride;
    const corner = i * 4;
    const x0 = v128.load32_splat(x + corner);
    const x1 = v128.load32_splat(x + corner, 4);
    const x2 = v128.load32_splat(x + corner, 8);
    const x3 = v128.load32_splat(x + corner, 12);
    let sum0 = f32x4.splat(0);
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    for (let at: usize = 0; at <= corner; at += 16) {
      const xs = v128.load(x + at);
      const a0 = v128.load(row0 + at);
      const a1 = v128.load(row1 + at);
      const a2 = v128.load(row2 + at);
      const a3 = v128.load(row3 + at);
      sum0 = multiplyAdd(a0, xs, sum0);
      sum1 = multiplyAdd(a1, xs, sum1);
      sum2 = multiplyAdd(a2, xs, sum2);
      sum3 = multiplyAdd(a3, xs, sum3);
      const half = multiplyAdd(a1, x1, multiplyAdd(a0, x0, v128.load(y + at)));
      v128.store(y + at, multiplyAdd(a3, x3, multiplyAdd(a2, x2, half)));
    }
    finishRow(row0, corner, x, y, sum0);
    finishRow(row1, corner + 4, x, y, sum1);
    finishRow(row2, corner + 8, x, y, sum2);
    finishRow(row3, corner + 12, x, y, sum3);
  }
}

/** The diagonal entry has been counted both in its row and in its column. */
function finishRow(row: usize, at: usize, x: usize, y: usize, sum: v128): void {
  store<f32>(y + at, load<f32>(y + at) + (sumOfLanes(sum) - load<f32>(row + at) * load<f32>(x + at)));
}
