import { addScaled, multiplyAdd } from './lanes';

// B is held in panels of 16 columns. A row of a panel is one cache line of floats, or one vector of bytes.

/** Deals one row of B out to the panels, `laneBytes` to each. */
export function dealRow(
  source: usize,
  columns: i32,
  target: usize,
  panelBytes: usize,
  laneBytes: usize,
): void {
  for (let j = 0; j < columns; j += 16, source += laneBytes, target += panelBytes)
    for (let at: usize = 0; at < laneBytes; at += 16) v128.store(target + at, v128.load(source + at));
}

/** Adds α times a row of floats to a row of the panels. */
export function addToRow(alpha: f32, source: usize, columns: i32, target: usize, panelBytes: usize): void {
  const weight = f32x4.splat(alpha);
  for (let j = 0; j < columns; j += 16, source += 64, target += panelBytes)
    for (let at: usize = 0; at < 64; at += 16) addScaled(target + at, weight, v128.load(source + at));
}

/**
 * C = AB for a sparse A, whose `indices` are row numbers of B. `offsets` says where each row's entries
 * start; the first row's are at `indices` and `values`.
 */
export function multiplySparseRows(
  offsets: usize,
  indices: usize,
  values: usize,
  rows: i32,
  b: usize,
  panelBytes: usize,
  laneBytes: usize,
  columns: i32,
  c: usize,
  stride: usize,
): void {
  const origin = indices - load<usize>(offsets) * 4;
  const toValue = values - indices;
  for (let j = 0; j < columns; j += 16, b += panelBytes, c += 64)
    for (let i = 0; i < rows; i++) {
      const from = origin + load<usize>(offsets + i * 4) * 4;
      const to = origin + load<usize>(offsets + i * 4, 4) * 4;
      if (laneBytes === 16) combineBytes(from, to, toValue, b, c + <usize>i * stride);
      else combineFloats(from, to, toValue, b, c + <usize>i * stride);
    }
}

function combineFloats(index: usize, end: usize, toValue: usize, panel: usize, target: usize): void {
  let c0 = f32x4.splat(0);
  let c1 = c0;
  let c2 = c0;
  let c3 = c0;
  for (; index < end; index += 4) {
    const row = panel + load<usize>(index) * 64;
    const weight = v128.load32_splat(index + toValue);
    c0 = multiplyAdd(weight, v128.load(row), c0);
    c1 = multiplyAdd(weight, v128.load(row, 16), c1);
    c2 = multiplyAdd(weight, v128.load(row, 32), c2);
    c3 = multiplyAdd(weight, v128.load(row, 48), c3);
  }
  storeLanes(target, c0, c1, c2, c3);
}

function combineBytes(index: usize, end: usize, toValue: usize, panel: usize, target: usize): void {
  let c0 = f32x4.splat(0);
  let c1 = c0;
  let c2 = c0;
  let c3 = c0;
  for (; index < end; index += 4) {
    const row = panel + load<usize>(index) * 16;
    const weight = v128.load32_splat(index + toValue);
    c0 = multiplyAdd(weight, fourBytes(row), c0);
    c1 = multiplyAdd(weight, fourBytes(row + 4), c1);
    c2 = multiplyAdd(weight, fourBytes(row + 8), c2);
    c3 = multiplyAdd(weight, fourBytes(row + 12), c3);
  }
  storeLanes(target, c0, c1, c2, c3);
}

function fourBytes(source: usize): v128 {
  return f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(v128.load8x8_s(source)));
}

function storeLanes(target: usize, c0: v128, c1: v128, c2: v128, c3: v128): void {
  v128.store(target, c0);
  v128.store(target, c1, 16);
  v128.store(target, c2, 32);
  v128.store(target, c3, 48);
}
