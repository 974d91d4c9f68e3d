import { type Compute, type DenseMatrix, defaultContext, type Matrix, seededRandom } from '@isogloss/core';
import { identity, zeros } from '../create.js';
import { qr } from '../dense/qr.js';
import { gram, multiply, multiplyTransposed, scatter, transposeMultiply } from '../products.js';
import { normalizeRows } from '../scale.js';
import { selectRows } from '../select.js';
import { requireCount } from '../shape.js';
import { transpose } from '../transpose.js';
import { diagonal, rowNorms } from '../vectors.js';
import { symmetricEigen } from './symmetric-eigen.js';

/** A matrix that is known by its products alone, such as sparse data less its mean. */
export interface LinearOperator {
  readonly rows: number;
  readonly columns: number;
  /** A × block */
  multiply(block: DenseMatrix): DenseMatrix;
  /** Aᵀ × block */
  transposeMultiply(block: DenseMatrix): DenseMatrix;
}

export interface SvdOptions {
  /** How many singular values to return, if the matrix has that many. */
  readonly rank: number;
  readonly seed?: number;
  /** Rounds of subspace iteration, where it is used; 6 unless given. A flat spectrum gains from more. */
  readonly iterations?: number;
}

/** A ≈ leftᵀ diag(values) right. Values descend, and vectors are rows. */
export interface SingularTriplets {
  readonly values: Float64Array;
  readonly left: DenseMatrix;
  readonly right: DenseMatrix;
}

/** A matrix's Gram matrix is decomposed directly up to this size, or this many times the rank. */
const DIRECT_SIZE = 1000;
const DIRECT_RATIO = 8;

/** Below this share of the largest value, rounding spoils the orthogonality of Aᵀu / σ. */
const WELL_CONDITIONED = 0.03;

/**
 * The largest singular values and their vectors. Large problems go by randomised subspace iteration
 * (Halko, Martinsson and Tropp, 2011). Values under 10⁻³ of the largest are rough.
 */
export function truncatedSvd(
  a: Matrix | LinearOperator,
  { rank: asked, seed = 0, iterations = 6 }: SvdOptions,
  compute: Compute = defaultContext,
): SingularTriplets {
  requireCount(asked, 'rank');
  requireCount(iterations, 'iterations');
  const isTall = a.rows > a.columns;
  const operator = 'kind' in a ? operatorOf(a, compute) : a;
  const wide = isTall ? flipped(operator) : operator;
  const rank = Math.min(asked, wide.rows);
  if (rank === 0) return { values: new Float64Array(0), left: zeros(0, a.rows), right: zeros(0, a.columns) };

  const short =
    'kind' in a && wide.rows <= Math.max(DIRECT_SIZE, DIRECT_RATIO * rank)
      ? symmetricEigen((isTall ? scatter : gram)(a, compute), { count: rank }, compute).vectors
      : iterateSubspace(wide, rank, iterations, seed, compute);
  const { values, left, right } = completeTriplets(wide, short, compute);
  return isTall ? { values, left: right, right: left } : { values, left, right };
}

/** The leading left singular vectors, as rows. */
function iterateSubspace(
  a: LinearOperator,
  rank: number,
  iterations: number,
  seed: number,
  compute: Compute,
): DenseMatrix {
  const width = rank + Math.max(16, Math.ceil(rank / 4));
  const isWhole = width >= a.rows;
  let basis = isWhole ? identity(a.rows) : gaussian(a.rows, width, seed);
  for (let round = 0; round <= iterations && !isWhole; round++)
    basis = qr(a.multiply(a.transposeMultiply(basis)), compute).q;
  const projected = transposeMultiply(basis, a.multiply(a.transposeMultiply(basis)), compute);
  return multiplyTransposed(symmetricEigen(projected, { count: rank }, compute).vectors, basis, compute);
}

/** σv = Aᵀu */
function completeTriplets(a: LinearOperator, left: DenseMatrix, compute: Compute): SingularTriplets {
  const images = a.transposeMultiply(transpose(left));
  let right = transpose(images);
  let values = rowNorms(right);
  if (values[values.length - 1] > WELL_CONDITIONED * values[0]) right = normalizeRows(right);
  else {
    const { q, r } = qr(images, compute);
    right = transpose(q);
    values = diagonal(r);
  }
  const order = Array.from(values.keys()).sort((i, j) => values[j] - values[i]);
  return {
    values: Float64Array.from(order, (at) => values[at]),
    left: selectRows(left, order),
    right: selectRows(right, order),
  };
}

function operatorOf(matrix: Matrix, compute: Compute): LinearOperator {
  let turned: Matrix | undefined;
  return {
    rows: matrix.rows,
    columns: matrix.columns,
    multiply: (block) => multiply(matrix, block, compute),
    transposeMultiply(block) {
      if (matrix.kind === 'dense') return transposeMultiply(matrix, block, compute);
      turned ??= transpose(matrix);
      return multiply(turned, block, compute);
    },
  };
}

function flipped(a: LinearOperator): LinearOperator {
  return {
    rows: a.columns,
    columns: a.rows,
    multiply: (block) => a.transposeMultiply(block),
    transposeMultiply: (block) => a.multiply(block),
  };
}

function gaussian(rows: number, columns: number, seed: number): DenseMatrix {
  const random = seededRandom(seed);
  const matrix = zeros(rows, columns);
  for (let at = 0; at < matrix.values.length; at++) matrix.values[at] = random.normal();
  return matrix;
}
