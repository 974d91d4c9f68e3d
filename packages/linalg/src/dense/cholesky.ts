import {
  type Compute,
  type DenseMatrix,
  defaultContext,
  IsoglossError,
  type TriangularOptions,
} from '@isogloss/core';
import { copyOf, zeros } from '../create.js';
import { requireShapes, requireSquare, shapeOf } from '../shape.js';
import { mirrorLower } from '../transpose.js';
import { diagonal } from '../vectors.js';
import { backendOf } from '../wasm/backend.js';

// Only the lower triangle of A, or of L, is read.

/** The lower triangular L with A = LLᵀ. */
export function cholesky(a: DenseMatrix, compute: Compute = defaultContext): DenseMatrix {
  requireSquare(a, 'cholesky');
  const size = a.rows;
  const l = zeros(size, size);
  for (let i = 0; i < size; i++) l.values.set(a.values.subarray(i * size, i * size + i + 1), i * size);
  if (size === 0 || (backendOf(compute).cholesky(l) && diagonal(l).every(Number.isFinite))) return l;
  throw new IsoglossError('numeric', `A ${shapeOf(a)} matrix is not positive definite.`, {
    remedy: 'Raise the regularisation, and check that the data is finite.',
  });
}

/** op(L) B, or B op(L) on the right, at half the cost of a full product. */
export function multiplyTriangular(
  l: DenseMatrix,
  b: DenseMatrix,
  options: TriangularOptions = {},
  compute: Compute = defaultContext,
): DenseMatrix {
  requireFit(l, b, options, 'multiplyTriangular');
  return b.values.length === 0 ? b : backendOf(compute).multiplyTriangular(l, b, options);
}

/** op(L)⁻¹ B, or B op(L)⁻¹ on the right. */
export function solveTriangular(
  l: DenseMatrix,
  b: DenseMatrix,
  options: TriangularOptions = {},
  compute: Compute = defaultContext,
): DenseMatrix {
  return solveInTurn(l, b, [options], compute);
}

/** (LLᵀ)⁻¹ B */
export function solveCholesky(
  l: DenseMatrix,
  b: DenseMatrix,
  compute: Compute = defaultContext,
): DenseMatrix {
  return solveInTurn(l, b, [{}, { transpose: true }], compute);
}

/** (LLᵀ)⁻¹ */
export function invertCholesky(l: DenseMatrix, compute: Compute = defaultContext): DenseMatrix {
  requireSquare(l, 'invertCholesky');
  requireInvertible(l);
  if (l.rows === 0) return l;
  const inverse = backendOf(compute).invertCholesky(l);
  mirrorLower(inverse);
  return inverse;
}

function solveInTurn(
  l: DenseMatrix,
  b: DenseMatrix,
  steps: readonly TriangularOptions[],
  compute: Compute,
): DenseMatrix {
  requireFit(l, b, steps[0], 'A triangular solve');
  requireInvertible(l);
  const x = copyOf(b);
  if (x.values.length > 0) for (const options of steps) backendOf(compute).solveTriangular(l, x, options);
  return x;
}

function requireFit(l: DenseMatrix, b: DenseMatrix, { side }: TriangularOptions, operation: string): void {
  requireSquare(l, operation);
  const axis = side === 'right' ? 'columns' : 'rows';
  requireShapes(b[axis] === l.rows, `${operation} needs as many ${axis} in B as in L`, l, b);
}

function requireInvertible(l: DenseMatrix): void {
  const row = diagonal(l).indexOf(0);
  if (row >= 0)
    throw new IsoglossError(
      'numeric',
      `A triangular matrix has no inverse: its diagonal is zero in row ${row}.`,
    );
}
