import {
  allocate,
  allocateShared,
  type Compute,
  type DenseMatrix,
  defaultContext,
  type Matrix,
  type SparseMatrix,
  type Task,
} from '@isogloss/core';
import { requireIndices, requireLength, requireShapes } from './shape.js';
import { shareMatrix, teamFor } from './sharing.js';

interface RowPairs {
  readonly a: Matrix;
  readonly b: Matrix;
  readonly rowsOfA: Int32Array;
  readonly rowsOfB: Int32Array;
  readonly dots: Float64Array;
}

const BLOCK_PAIRS = 512;

/**
 * Entry t is the dot product of row `rowsOfA[t]` of A and row `rowsOfB[t]` of B, in double precision.
 * It is quickest when pairs with the same row of A come together.
 */
export function rowDots(
  a: Matrix,
  b: Matrix,
  rowsOfA: ArrayLike<number>,
  rowsOfB: ArrayLike<number>,
  compute: Compute = defaultContext,
): Float64Array {
  requireShapes(a.columns === b.columns, 'Dot products of rows need equal numbers of columns', a, b);
  requireLength(rowsOfB, rowsOfA.length, 'The rowsOfB of rowDots');
  requireIndices(rowsOfA, a.rows, 'row');
  requireIndices(rowsOfB, b.rows, 'row');
  const pairs = rowsOfA.length;
  const blocks = Math.ceil(pairs / BLOCK_PAIRS);
  const nanoseconds = blocks <= 1 ? 0 : pairs * (10 + b.values.length / b.rows);
  const team = teamFor(compute.team, nanoseconds, a.values, b.values);
  const dots = (team.size === 1 ? allocate : allocateShared)(Float64Array, pairs);
  const operands = { a: shareMatrix(a, team), b: shareMatrix(b, team) };
  team.map(
    rowDotsTask,
    { ...operands, rowsOfA: integers(rowsOfA), rowsOfB: integers(rowsOfB), dots },
    blocks,
  );
  return dots;
}

/** (ABᵀ) ⊗ mask, computed only where the mask has entries. The result has the mask's whole pattern. */
export function sampleProduct(
  a: Matrix,
  b: Matrix,
  mask: SparseMatrix,
  compute: Compute = defaultContext,
): SparseMatrix {
  requireShapes(
    mask.rows === a.rows && mask.columns === b.rows,
    'The mask needs the shape of ABᵀ',
    a,
    b,
    mask,
  );
  const rows = new Int32Array(mask.indices.length);
  for (let i = 0; i < mask.rows; i++) rows.fill(i, mask.offsets[i], mask.offsets[i + 1]);
  const dots = rowDots(a, b, rows, mask.indices, compute);
  const values = allocate(Float32Array, dots.length);
  for (let at = 0; at < dots.length; at++) values[at] = dots[at] * mask.values[at];
  return { ...mask, values };
}

export const rowDotsTask: Task<RowPairs, void> = {
  module: import.meta.url,
  name: 'rowDotsTask',
  open: (pairs) => (block) => {
    const { a, b, rowsOfA, rowsOfB, dots } = pairs;
    const [from, to] = [block * BLOCK_PAIRS, Math.min((block + 1) * BLOCK_PAIRS, dots.length)];
    if (a.kind === 'sparse' && b.kind === 'sparse') sparseDots(pairs, a, b, from, to);
    else for (let pair = from; pair < to; pair++) dots[pair] = dot(a, rowsOfA[pair], b, rowsOfB[pair]);
  },
};

/** One of the two is dense. */
function dot(a: Matrix, i: number, b: Matrix, j: number): number {
  if (a.kind === 'sparse') return gather(a, i, b.values, j * b.columns);
  return b.kind === 'sparse' ? gather(b, j, a.values, i * a.columns) : denseDot(a, i, b, j);
}

// Hashed features have a million columns, and a fresh row of that width would cost more than a query's products.
// So a thread keeps one, which is zero between blocks.
let spread = new Float32Array(0);

/** Spreads each row of A out once for all the pairs that follow with it. */
function sparseDots(
  { rowsOfA, rowsOfB, dots }: RowPairs,
  a: SparseMatrix,
  b: SparseMatrix,
  from: number,
  to: number,
): void {
  if (spread.length < a.columns) spread = new Float32Array(a.columns);
  const { offsets, indices, values } = a;
  const row = spread;
  for (let pair = from; pair < to; ) {
    const i = rowsOfA[pair];
    const end = offsets[i + 1];
    for (let at = offsets[i]; at < end; at++) row[indices[at]] = values[at];
    for (; pair < to && rowsOfA[pair] === i; pair++) dots[pair] = gather(b, rowsOfB[pair], row, 0);
    for (let at = offsets[i]; at < end; at++) row[indices[at]] = 0;
  }
}

function gather(
  { offsets, indices, values }: SparseMatrix,
  row: number,
  other: Float32Array,
  start: number,
): number {
  let sum = 0;
  for (let at = offsets[row], end = offsets[row + 1]; at < end; at++)
    sum += values[at] * other[start + indices[at]];
  return sum;
}

/** Four sums, so that no addition waits for the one before it. */
function denseDot(
  { columns, values: x }: DenseMatrix,
  i: number,
  { values: y }: DenseMatrix,
  j: number,
): number {
  const end = (i + 1) * columns;
  let p = i * columns;
  let q = j * columns;
  let sum0 = 0;
  let sum1 = 0;
  let sum2 = 0;
  let sum3 = 0;
  for (; p + 4 <= end; p += 4, q += 4) {
    sum0 += x[p] * y[q];
    sum1 += x[p + 1] * y[q + 1];
    sum2 += x[p + 2] * y[q + 2];
    sum3 += x[p + 3] * y[q + 3];
  }
  for (; p < end; p++, q++) sum0 += x[p] * y[q];
  return sum0 + sum1 + (sum2 + sum3);
}

function integers(numbers: ArrayLike<number>): Int32Array {
  const copy = allocate(Int32Array, numbers.length);
  copy.set(numbers);
  return copy;
}
