import { sumOfLanes } from './lanes';

/** The bytes of the row numbers whose rows are fetched together. */
const AHEAD: usize = 64;

/**
 * For each of `count` row numbers at `rows`, adds to its float at `sums` the dot product of that row of bytes with
 * a vector of 16-bit integers, times the row's step and `factor`. `width` is a multiple of 16, and
 * the four bytes after the vector are written over.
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
  for (const end = rows + <usize>count * 4; rows < end; rows += 4, sums += 4) {
    if ((end - rows) % AHEAD === 0) fetchRows(table, width, rows, rows + AHEAD, vector + 2 * width);
    const row = load<usize>(rows);
    let low = i32x4.splat(0);
    let high = low;
    for (let at = table + row * width, last = at + width, x = vector; at < last; at += 16, x += 32) {
      low = i32x4.add(low, i32x4.dot_i16x8_s(v128.load8x8_s(at), v128.load(x)));
      high = i32x4.add(high, i32x4.dot_i16x8_s(v128.load8x8_s(at, 8), v128.load(x, 16)));
    }
    const dot = sumOfLanes(f32x4.convert_i32x4_s(i32x4.add(low, high)));
    store<f32>(sums, load<f32>(sums) + dot * factor * load<f32>(steps + row * 4));
  }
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
