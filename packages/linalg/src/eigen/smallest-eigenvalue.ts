import { type Compute, defaultContext, type Matrix, seededRandom } from '@isogloss/core';
import { toDense } from '../convert.js';
import { requireFinite, requireShapes } from '../shape.js';
import { multiplyVector } from '../vectors.js';
import { dot } from './inverse-iteration.js';
import { symmetricEigen } from './symmetric-eigen.js';
import { largestEntry, tridiagonalEigenvalues } from './tridiagonal-values.js';

/** Up to this size, all eigenvalues are found. */
const DIRECT_SIZE = 24;

/** The estimate is final when half as many steps again move it by less than this share of the norm. */
const TOLERANCE = 1e-7;
const FIRST_CHECK = 32;
const MAX_STEPS = 4000;

/** Of a symmetric matrix, with both triangles stored. */
export function smallestEigenvalue(matrix: Matrix, compute: Compute = defaultContext): number {
  const size = matrix.rows;
  requireShapes(
    size > 0 && size === matrix.columns,
    'smallestEigenvalue needs a square matrix with entries',
    matrix,
  );
  requireFinite(matrix);
  return size <= DIRECT_SIZE
    ? symmetricEigen(toDense(matrix), {}, compute).values[size - 1]
    : lanczos(matrix);
}

/** Lost orthogonality only repeats eigenvalues that have converged, so no basis is kept (Paige, 1980). */
function lanczos(matrix: Matrix): number {
  const random = seededRandom(0);
  const diagonal = new Float64Array(MAX_STEPS);
  const offDiagonal = new Float64Array(MAX_STEPS);
  let previous: Float64Array = new Float64Array(matrix.rows);
  let current: Float64Array = previous.map(() => random.normal());
  let length = Math.sqrt(dot(current, current));
  let estimate = Number.POSITIVE_INFINITY;
  for (let steps = 1, check = FIRST_CHECK; ; steps++) {
    for (let i = 0; i < current.length; i++) current[i] /= length;
    const next = multiplyVector(matrix, current);
    const alpha = dot(next, current);
    for (let i = 0; i < next.length; i++) next[i] -= alpha * current[i] + length * previous[i];
    diagonal[steps - 1] = alpha;
    offDiagonal[steps - 1] = steps === 1 ? 0 : length;
    length = Math.sqrt(dot(next, next));
    [previous, current] = [current, next];

    const isLast = steps === MAX_STEPS || length <= 1e-12 * (Math.abs(alpha) + offDiagonal[steps - 1]);
    if (steps < check && !isLast) continue;
    const projected = { diagonal: diagonal.subarray(0, steps), offDiagonal: offDiagonal.subarray(0, steps) };
    const [smallest] = tridiagonalEigenvalues(projected);
    if (isLast || estimate - smallest <= TOLERANCE * largestEntry(projected)) return smallest;
    estimate = smallest;
    check = Math.ceil(1.5 * check);
  }
}
