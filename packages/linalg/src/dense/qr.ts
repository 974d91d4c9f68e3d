import {
  type Backend,
  type Compute,
  type DenseMatrix,
  defaultContext,
  type MatrixView,
} from '@isogloss/core';
import { zeros } from '../create.js';
import { transpose } from '../transpose.js';
import { part, rowOf, viewOf } from '../view.js';
import { backendOf } from '../wasm/backend.js';
import { applyReflectors, makeReflector, REFLECTOR_BLOCK } from './reflectors.js';

/** Up to this many columns are reduced in plain loops. */
const LEAF = 6;

export interface QrFactors {
  /** m × k with k = min(m, n). Its columns are orthonormal, whatever the rank of A. */
  readonly q: DenseMatrix;
  /** k × n, upper triangular, with no negative entry on its diagonal. */
  readonly r: DenseMatrix;
}

/** The work so far. Row j of `columns` is column j of A, and becomes its reflector. */
interface Reduction {
  readonly columns: MatrixView;
  readonly scales: Float64Array;
  readonly r: DenseMatrix;
  readonly backend: Backend;
}

/** A = QR, by Householder reflections. */
export function qr(a: DenseMatrix, compute: Compute = defaultContext): QrFactors {
  const count = Math.min(a.rows, a.columns);
  const columns = viewOf(transpose(a));
  const r = zeros(count, a.columns);
  const reduction = { columns, scales: new Float64Array(count), r, backend: backendOf(compute) };
  const blocks: [number, number][] = [];
  for (let from = 0; from < count; from += REFLECTOR_BLOCK)
    blocks.push([from, Math.min(from + REFLECTOR_BLOCK, count)]);

  for (const [from, to] of blocks) {
    reduce(reduction, from, to);
    if (to < a.columns) reflect(reduction, from, to, part(columns, to, a.columns), 'forward');
  }
  for (let j = count; j < a.columns; j++) moveToR(reduction, j, count);

  const basis = zeros(count, a.rows);
  for (let i = 0; i < count; i++) {
    const sign = r.values[i * a.columns + i] < 0 ? -1 : 1;
    basis.values[i * a.rows + i] = sign;
    for (let j = i; j < a.columns; j++) r.values[i * a.columns + j] *= sign;
  }
  for (const [from, to] of blocks.reverse())
    reflect(reduction, from, to, part(viewOf(basis), from, count), 'reverse');
  return { q: transpose(basis), r };
}

/** Turns columns `from` to `to` − 1 into reflectors, a half at a time. */
function reduce(reduction: Reduction, from: number, to: number): void {
  const { columns, scales, r } = reduction;
  if (to - from > LEAF) {
    const middle = (from + to) >> 1;
    reduce(reduction, from, middle);
    reflect(reduction, from, middle, part(columns, middle, to), 'forward');
    reduce(reduction, middle, to);
    return;
  }
  for (let j = from; j < to; j++) {
    moveToR(reduction, j, j);
    const vector = rowOf(columns, j).subarray(j);
    const { image, scale } = makeReflector(vector, 0);
    r.values[j * r.columns + j] = image;
    scales[j] = scale;
    for (let later = j + 1; later < to; later++) reflectOne(rowOf(columns, later).subarray(j), vector, scale);
  }
}

function reflect(
  { columns, scales, backend }: Reduction,
  from: number,
  to: number,
  target: MatrixView,
  order: 'forward' | 'reverse',
): void {
  const vectors = part(columns, from, to, from);
  applyReflectors(part(target, 0, target.rows, from), vectors, scales.subarray(from, to), order, backend);
}

function reflectOne(x: Float32Array, vector: Float32Array, scale: number): void {
  let overlap = 0;
  for (let at = 0; at < x.length; at++) overlap += x[at] * vector[at];
  const weight = scale * overlap;
  for (let at = 0; at < x.length; at++) x[at] -= weight * vector[at];
}

/** The first `length` entries of a column are final. */
function moveToR({ columns, r }: Reduction, column: number, length: number): void {
  const entries = rowOf(columns, column);
  for (let i = 0; i < length; i++) r.values[i * r.columns + column] = entries[i];
  entries.fill(0, 0, length);
}
