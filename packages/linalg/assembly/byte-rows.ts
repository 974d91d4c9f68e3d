import { sumOfLanes } from './lanes';

/** The bytes of the row numbers whose rows are fetched together. */
const AHEAD: usize = 64;

/**
 * For each of `count` row numbers at `rows`, adds to its float at `sums` the dot product of that row of bytes with
 * a vector of 16-bit integers, times the row's step and `factor`. `width` is a multiple of 16, and
 * the four bytes after the vector are written over. Rows go four at a time, so both lists must reach that far.
 */
export function addByteDots(
  vector: usize,
  factor: f32,
  table: usize,
  steps: usize,
  width: usize,
  rows: usize,
  count: i32,
  sums: usize,
): void {
  for (const first = rows, end = rows + <usize>count * 4; rows < end; rows += 16, sums += 16) {
    if ((rows - first) % AHEAD === 0)
      fetchRows(table, width, rows, min(end, rows + AHEAD), vector + 2 * width);
    const a = load<usize>(rows);
    const b = load<usize>(rows, 4);
    const c = load<usize>(rows, 8);
    const d = load<usize>(rows, 12);
    let sumA = i32x4.splat(0);
    let sumB = sumA;
    let sumC = sumA;
    let sumD = sumA;
    let atA = table + a * width;
    const toB = (b - a) * width;
    const toC = (c - a) * width;
    const toD = (d - a) * width;
    for (let x = vector, last = vector + 2 * width; x < last; x += 32, atA += 16) {
      const low = v128.load(x);
      const high = v128.load(x, 16);
      sumA = addProducts(sumA, atA, low, high);
      sumB = addProducts(sumB, atA + toB, low, high);
      sumC = addProducts(sumC, atA + toC, low, high);
      sumD = addProducts(sumD, atA + toD, low, high);
    }
    addTo(sums, sumA, factor, steps + a * 4);
    addTo(sums + 4, sumB, factor, steps + b * 4);
    addTo(sums + 8, sumC, factor, steps + c * 4);
    addTo(sums + 12, sumD, factor, steps + d * 4);
  }
}

/** The lanes of `sum`, plus the products of sixteen bytes with the integers in `low` and `high`. */
function addProducts(sum: v128, bytes: usize, low: v128, high: v128): v128 {
  return i32x4.add(
    sum,
    i32x4.add(
      i32x4.dot_i16x8_s(v128.load8x8_s(bytes), low),
      i32x4.dot_i16x8_s(v128.load8x8_s(bytes, 8), high),
    ),
  );
}

function addTo(target: usize, lanes: v128, factor: f32, step: usize): void {
  store<f32>(target, load<f32>(target) + sumOfLanes(f32x4.convert_i32x4_s(lanes)) * factor * load<f32>(step));
}

/** WebAssembly has no prefetch. Loads that wait for nothing bring scattered rows into the cache side by side. */
function fetchRows(table: usize, width: usize, rows: usize, end: usize, spare: usize): void {
  let seen = 0;
  for (; rows < end; rows += 4)
    for (let at = table + load<usize>(rows) * width, last = at + width; at < last; at += 64)
      seen |= load<i32>(at);
  // The compiler must not see that the loads are unused.
  store<i32>(spare, seen);
}
