import { multiplyAdd } from './lanes';

// B is held in panels of 16 columns, so that a row of a panel is one cache line.

/** Deals the entries of one row of B out to the panels. */
export function dealRow(source: usize, columns: i32, target: usize, panelBytes: usize): void {
  for (let j = 0; j < columns; j += 16, source += 64, target += panelBytes) {
    v128.store(target, v128.load(source));
    v128.store(target, v128.load(source, 16), 16);
    v128.store(target, v128.load(source, 32), 32);
    v128.store(target, v128.load(source, 48), 48);
  }
}

/**
 * C = AB for a sparse A. An entry of A is a row number of B and a value, and `offsets` says where each
 * row's entries start; the first row's are at `entries`.
 */
export function multiplySparseRows(
  offsets: usize,
  entries: usize,
  rows: i32,
  b: usize,
  panelBytes: usize,
  columns: i32,
  c: usize,
  stride: usize,
): void {
  const origin = entries - load<usize>(offsets) * 8;
  for (let j = 0; j < columns; j += 16, b += panelBytes, c += 64)
    for (let i = 0; i < rows; i++) {
      const from = origin + load<usize>(offsets + i * 4) * 8;
      const to = origin + load<usize>(offsets + i * 4, 4) * 8;
      combineRows(from, to, b, c + <usize>i * stride);
    }
}

function combineRows(entry: usize, end: usize, panel: usize, target: usize): void {
  let c0 = f32x4.splat(0);
  let c1 = c0;
  let c2 = c0;
  let c3 = c0;
  for (; entry < end; entry += 8) {
    const row = panel + load<usize>(entry) * 64;
    const weight = v128.load32_splat(entry, 4);
    c0 = multiplyAdd(weight, v128.load(row), c0);
    c1 = multiplyAdd(weight, v128.load(row, 16), c1);
    c2 = multiplyAdd(weight, v128.load(row, 32), c2);
    c3 = multiplyAdd(weight, v128.load(row, 48), c3);
  }
  v128.store(target, c0);
  v128.store(target, c1, 16);
  v128.store(target, c2, 32);
  v128.store(target, c3, 48);
}
