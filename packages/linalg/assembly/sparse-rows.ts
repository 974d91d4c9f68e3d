import { sumOfLanes } from './lanes';

// Rows of AB for sparse A and B (Gustavson, 1978). A matrix is the address of three addresses: those of its offsets,
// its indices and its values. Each kernel goes from row `from` of A until `to`, or until C might pass `capacity` entries
// with one more row. It writes C's rows from 0, and returns the first row that it did not do.

/** In bytes. */
export function offsetOf(matrix: usize, row: usize): usize {
  return load<usize>(load<usize>(matrix) + row * 4) * 4;
}

/**
 * Sums in double precision, at `sums`. A bit in `marks` for each column that the row has, and a byte in `groups` for each
 * 64 of those, give the columns in order without a sort. Both are zero before and after.
 */
export function multiplyRows(
  a: usize,
  from: usize,
  to: usize,
  b: usize,
  columns: usize,
  c: usize,
  capacity: usize,
  sums: usize,
  marks: usize,
  groups: usize,
): usize {
  const indicesOfB = load<usize>(b, 4);
  const toValue = load<usize>(b, 8) - indicesOfB;
  let size: usize = 0;
  for (let row = from; row < to; row++) {
    if (size + min(columns, termsOf(a, row, b)) > capacity) return row;
    for (let entry = offsetOf(a, row), last = offsetOf(a, row + 1); entry < last; entry += 4) {
      const term = load<usize>(load<usize>(a, 4) + entry);
      const weight = <f64>load<f32>(load<usize>(a, 8) + entry);
      for (
        let at = indicesOfB + offsetOf(b, term), end = indicesOfB + offsetOf(b, term + 1);
        at < end;
        at += 4
      ) {
        const column = load<usize>(at);
        const word = load<u64>(marks + (column >> 6) * 8);
        // Whatever an unmarked column holds counts as 0.
        const sum = reinterpret<f64>(load<u64>(sums + column * 8) & -((word >> column) & 1));
        store<f64>(sums + column * 8, sum + weight * <f64>load<f32>(at + toValue));
        store<u64>(marks + (column >> 6) * 8, word | ((<u64>1) << column));
        store<u8>(groups + (column >> 6), 255);
      }
    }
    size = drain(columns, c, size, sums, marks, groups);
    store<usize>(load<usize>(c) + (row - from) * 4, size, 4);
  }
  return to;
}

/** How many products go into a row. */
function termsOf(a: usize, row: usize, b: usize): usize {
  let bytes: usize = 0;
  for (
    let entry = offsetOf(a, row), last = offsetOf(a, row + 1);
    entry < last && bytes < 1 << 30;
    entry += 4
  ) {
    const term = load<usize>(load<usize>(a, 4) + entry);
    bytes += offsetOf(b, term + 1) - offsetOf(b, term);
  }
  return bytes / 4;
}

function drain(columns: usize, c: usize, size: usize, sums: usize, marks: usize, groups: usize): usize {
  const indices = load<usize>(c, 4);
  const values = load<usize>(c, 8);
  for (let first: usize = 0; first << 6 < columns; first += 16) {
    let filled = i8x16.bitmask(v128.load(groups + first));
    if (filled === 0) continue;
    v128.store(groups + first, i8x16.splat(0));
    for (; filled !== 0; filled &= filled - 1) {
      const group = first + ctz(filled);
      for (let word = load<u64>(marks + group * 8); word !== 0; word &= word - 1, size++) {
        const column = (group << 6) + <usize>ctz(word);
        store<usize>(indices + size * 4, column);
        store<f32>(values + size * 4, <f32>load<f64>(sums + column * 8));
      }
      store<u64>(marks + group * 8, 0);
    }
  }
  return size;
}

/** Keeps what a row has above its value of rank `count`, or above 0, less that value. `sums` has whole vectors. */
export function multiplyRowsKeepingExcess(
  a: usize,
  from: usize,
  to: usize,
  b: usize,
  columns: usize,
  c: usize,
  capacity: usize,
  sums: usize,
  count: i32,
): usize {
  const indicesOfB = load<usize>(b, 4);
  const toValue = load<usize>(b, 8) - indicesOfB;
  const bytes = (columns * 4 + 15) & ~15;
  let size: usize = 0;
  for (let row = from; row < to; row++) {
    if (size + min(columns, <usize>count) > capacity) return row;
    memory.fill(sums, 0, bytes);
    for (let entry = offsetOf(a, row), last = offsetOf(a, row + 1); entry < last; entry += 4) {
      const term = load<usize>(load<usize>(a, 4) + entry);
      const weight = load<f32>(load<usize>(a, 8) + entry);
      for (
        let at = indicesOfB + offsetOf(b, term), end = indicesOfB + offsetOf(b, term + 1);
        at < end;
        at += 4
      ) {
        const sum = sums + load<usize>(at) * 4;
        store<f32>(sum, load<f32>(sum) + weight * load<f32>(at + toValue));
      }
    }
    size = appendExcess(sums, bytes, floorOf(sums, bytes, count), c, size);
    store<usize>(load<usize>(c) + (row - from) * 4, size, 4);
  }
  return to;
}

/** The least number from 0 that at most `count` values pass, by bisection: floats from 0 are in the order of their bits. */
function floorOf(values: usize, bytes: usize, count: i32): f32 {
  let low = -1;
  let high = 0x7f800000;
  while (high - low > 1) {
    const middle = low + ((high - low) >> 1);
    const bar = f32x4.splat(reinterpret<f32>(middle));
    let passed = i32x4.splat(0);
    for (let at = values, end = values + bytes; at < end; at += 16)
      passed = i32x4.sub(passed, f32x4.gt(v128.load(at), bar));
    const above = <i32>sumOfLanes(f32x4.convert_i32x4_s(passed));
    if (above === count) return largestUpTo(values, bytes, bar);
    if (above > count) low = middle;
    else high = middle;
  }
  return reinterpret<f32>(high);
}

function largestUpTo(values: usize, bytes: usize, bar: v128): f32 {
  let largest = f32x4.splat(0);
  for (let at = values, end = values + bytes; at < end; at += 16)
    largest = f32x4.pmax(largest, v128.and(v128.load(at), f32x4.le(v128.load(at), bar)));
  const pairs = f32x4.pmax(largest, v128.shuffle<f32>(largest, largest, 2, 3, 0, 1));
  return max(f32x4.extract_lane(pairs, 0), f32x4.extract_lane(pairs, 1));
}

function appendExcess(values: usize, bytes: usize, floor: f32, c: usize, size: usize): usize {
  const bar = f32x4.splat(floor);
  for (let at: usize = 0; at < bytes; at += 16)
    for (
      let lanes = i32x4.bitmask(f32x4.gt(v128.load(values + at), bar));
      lanes !== 0;
      lanes &= lanes - 1, size++
    ) {
      const column = at / 4 + ctz(lanes);
      store<usize>(load<usize>(c, 4) + size * 4, column);
      store<f32>(load<usize>(c, 8) + size * 4, load<f32>(values + column * 4) - floor);
    }
  return size;
}
