import {
  type Backend,
  type Compute,
  type DenseMatrix,
  defaultContext,
  type Tridiagonalization,
} from '@isogloss/core';
import { EigenvalueDecomposition } from 'ml-matrix';
import { fromRows, toRows } from '../convert.js';
import { copyOf, zeros } from '../create.js';
import { applyReflectors, REFLECTOR_BLOCK } from '../dense/reflectors.js';
import { requireCount, requireFinite, requireSquare } from '../shape.js';
import { mirrorLower } from '../transpose.js';
import { part, rowOf, viewOf } from '../view.js';
import { backendOf } from '../wasm/backend.js';
import { type Eigenpairs, tridiagonalEigenpairs } from './tridiagonal-pairs.js';

export interface EigenOptions {
  /** How many of the largest eigenvalues to return, with their vectors; all unless given. */
  readonly count?: number;
}

/** Up to this size, ml-matrix is as quick, and works in double precision. */
const SMALL_EIGEN = 24;

/**
 * The largest eigenvalues of a symmetric matrix, of which only the lower triangle is read. Errors are
 * about 10⁻⁶‖A‖. Each vector's entry of largest magnitude is positive.
 */
export function symmetricEigen(
  a: DenseMatrix,
  { count = a.rows }: EigenOptions = {},
  compute: Compute = defaultContext,
): Eigenpairs {
  requireSquare(a, 'symmetricEigen');
  requireCount(count, 'count');
  requireFinite(a);
  const kept = Math.min(count, a.rows);
  if (kept === 0) return { values: new Float64Array(0), vectors: zeros(0, a.rows) };
  const pairs = a.rows <= SMALL_EIGEN ? smallEigenpairs(a, kept) : largeEigenpairs(a, kept, compute);
  for (let i = 0; i < kept; i++) fixSign(rowOf(viewOf(pairs.vectors), i));
  return pairs;
}

function smallEigenpairs(a: DenseMatrix, count: number): Eigenpairs {
  const symmetric = copyOf(a);
  mirrorLower(symmetric);
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(toRows(symmetric), {
    assumeSymmetric: true,
  });
  const order = Array.from({ length: count }, (_, rank) => a.rows - 1 - rank);
  return {
    values: Float64Array.from(order, (at) => realEigenvalues[at]),
    vectors: fromRows(order.map((at) => eigenvectorMatrix.getColumn(at))),
  };
}

function largeEigenpairs(a: DenseMatrix, count: number, compute: Compute): Eigenpairs {
  const backend = backendOf(compute);
  const reduction = backend.tridiagonalize(a);
  const pairs = tridiagonalEigenpairs(reduction, count, compute.team);
  transformBack(pairs.vectors, reduction, backend);
  return pairs;
}

/** Z ← ZQᵀ = Z H₁ ⋯ Hₙ₋₁ turns eigenvectors of T into those of A. */
function transformBack(z: DenseMatrix, { reflectors, scales }: Tridiagonalization, backend: Backend): void {
  const size = z.columns;
  const block = viewOf(zeros(Math.min(REFLECTOR_BLOCK, size), size));
  for (let from = 1; from < size; from += REFLECTOR_BLOCK) {
    const to = Math.min(from + REFLECTOR_BLOCK, size);
    // Each reflector is longer than the one that it overwrites.
    for (let i = from; i < to; i++) {
      const vector = rowOf(block, i - from);
      vector.set(rowOf(reflectors, i).subarray(0, i - 1));
      vector[i - 1] = 1;
    }
    const vectors = part(block, 0, to - from, 0, to);
    applyReflectors(
      part(viewOf(z), 0, z.rows, 0, to),
      vectors,
      scales.subarray(from, to),
      'forward',
      backend,
    );
  }
}

function fixSign(vector: Float32Array): void {
  let extreme = 0;
  for (let at = 0; at < vector.length; at++)
    if (Math.abs(vector[at]) > Math.abs(extreme)) extreme = vector[at];
  if (extreme < 0) for (let at = 0; at < vector.length; at++) vector[at] = 0 - vector[at];
}
