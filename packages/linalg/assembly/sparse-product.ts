import { multiplyAdd } from './lanes';

/**
 * C = AB for a sparse A, 32 columns at a time. An entry of A is a row number of B and a value, and
 * `offsets` says where each row's entries start, counting from the first of these rows.
 */
export function multiplySparseRows(
  offsets: usize,
  entries: usize,
  rows: i32,
  b: usize,
  bStride: usize,
  columns: i32,
  c: usize,
  cStride: usize,
): void {
  const origin = entries - load<usize>(offsets) * 8;
  for (let j = 0; j < columns; j += 32)
    for (let i = 0; i < rows; i++) {
      const from = origin + load<usize>(offsets + i * 4) * 8;
      const to = origin + load<usize>(offsets + i * 4, 4) * 8;
      combineRows(from, to, b + j * 4, bStride, c + <usize>i * cStride + j * 4);
    }
}

function combineRows(entry: usize, end: usize, b: usize, stride: usize, target: usize): void {
  let c0 = f32x4.splat(0);
  let c1 = c0;
  let c2 = c0;
  let c3 = c0;
  let c4 = c0;
  let c5 = c0;
  let c6 = c0;
  let c7 = c0;
  for (; entry < end; entry += 8) {
    const row = b + load<usize>(entry) * stride;
    const weight = v128.load32_splat(entry, 4);
    c0 = multiplyAdd(weight, v128.load(row), c0);
    c1 = multiplyAdd(weight, v128.load(row, 16), c1);
    c2 = multiplyAdd(weight, v128.load(row, 32), c2);
    c3 = multiplyAdd(weight, v128.load(row, 48), c3);
    c4 = multiplyAdd(weight, v128.load(row, 64), c4);
    c5 = multiplyAdd(weight, v128.load(row, 80), c5);
    c6 = multiplyAdd(weight, v128.load(row, 96), c6);
    c7 = multiplyAdd(weight, v128.load(row, 112), c7);
  }
  v128.store(target, c0);
  v128.store(target, c1, 16);
  v128.store(target, c2, 32);
  v128.store(target, c3, 48);
  v128.store(target, c4, 64);
  v128.store(target, c5, 80);
  v128.store(target, c6, 96);
  v128.store(target, c7, 112);
}
