import { addScaled, multiplyAdd } from './lanes';

/** This many rows of A stay in the second-level cache while B's panels pass through the first. */
const CACHED_ROWS = 96;

/**
 * C += αAB, for A in panels of 3 rows and B in panels of 12 columns. The last five arguments skip the
 * zeros of triangles: row i of A is zero outside depths i + aFrom to i + aTo, column j of B outside
 * j + bFrom to j + bTo, and row i of C is not wanted past column i + cTo.
 */
export function multiplyPanels(
  a: usize,
  aPanelBytes: usize,
  b: usize,
  bPanelBytes: usize,
  c: usize,
  stride: usize,
  rows: i32,
  columns: i32,
  depth: i32,
  alpha: f32,
  aFrom: i32,
  aTo: i32,
  bFrom: i32,
  bTo: i32,
  cTo: i32,
): void {
  for (let top = 0; top < rows; top += CACHED_ROWS) {
    const bottom = min(top + CACHED_ROWS, rows);
    for (let j = 0; j < columns; j += 12)
      for (let i = top; i < bottom; i += 3) {
        const from = max(0, max(i + aFrom, j + bFrom));
        const to = min(depth, min(i + 3 + aTo, j + 12 + bTo));
        if (from >= to || j >= i + 3 + cTo) continue;
        const aPanel = a + <usize>(i / 3) * aPanelBytes;
        const bPanel = b + <usize>(j / 12) * bPanelBytes;
        const corner = c + <usize>i * stride + <usize>j * 4;
        multiplyTile(aPanel + from * 12, aPanel + to * 12, bPanel + from * 48, corner, stride, alpha);
      }
  }
}

// V8 issues all of a loop's loads before its arithmetic, and has 15 vector registers: 3 × 12 needs
// 9 sums and 6 loads. A larger tile, or an unrolled loop, spills and loses a third of the speed.
function multiplyTile(a: usize, aEnd: usize, b: usize, c: usize, stride: usize, alpha: f32): void {
  let c00 = f32x4.splat(0);
  let c01 = c00;
  let c02 = c00;
  let c10 = c00;
  let c11 = c00;
  let c12 = c00;
  let c20 = c00;
  let c21 = c00;
  let c22 = c00;
  do {
    const b0 = v128.load(b);
    const b1 = v128.load(b, 16);
    const b2 = v128.load(b, 32);
    const a0 = v128.load32_splat(a);
    c00 = multiplyAdd(a0, b0, c00);
    c01 = multiplyAdd(a0, b1, c01);
    c02 = multiplyAdd(a0, b2, c02);
    const a1 = v128.load32_splat(a, 4);
    c10 = multiplyAdd(a1, b0, c10);
    c11 = multiplyAdd(a1, b1, c11);
    c12 = multiplyAdd(a1, b2, c12);
    const a2 = v128.load32_splat(a, 8);
    c20 = multiplyAdd(a2, b0, c20);
    c21 = multiplyAdd(a2, b1, c21);
    c22 = multiplyAdd(a2, b2, c22);
    a += 12;
    b += 48;
  } while (a < aEnd);
  const weight = f32x4.splat(alpha);
  addRow(c, weight, c00, c01, c02);
  addRow(c + stride, weight, c10, c11, c12);
  addRow(c + 2 * stride, weight, c20, c21, c22);
}

function addRow(target: usize, weight: v128, left: v128, middle: v128, right: v128): void {
  addScaled(target, weight, left);
  addScaled(target + 16, weight, middle);
  addScaled(target + 32, weight, right);
}
