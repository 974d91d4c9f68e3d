import type { Compute, DenseMatrix, Matrix } from '@isogloss/core';
import {
  gram,
  scaleColumns,
  sliceRows,
  symmetricEigen,
  transpose,
  transposeMultiply,
  zeros,
} from '@isogloss/linalg';

/** In 32 bits, an eigenvalue below this share of the largest cannot be told from zero. */
export const RANK_TOLERANCE = 1e-5;

/** Descending values, and a column of `vectors` for each. */
export interface Spectrum {
  readonly values: Float64Array;
  readonly vectors: DenseMatrix;
}

/** Descending singular values, and a column of `left` and of `right` for each. */
export interface Triplets {
  readonly values: Float64Array;
  readonly left: DenseMatrix;
  readonly right: DenseMatrix;
}

/** The `count` largest eigenpairs, less those at or below `floor` or past the numerical rank. */
export function leadingEigen(matrix: DenseMatrix, count: number, compute: Compute, floor = 0): Spectrum {
  if (matrix.rows === 0) return { values: new Float64Array(0), vectors: zeros(0, 0) };
  const { values, vectors } = symmetricEigen(matrix, { count: Math.min(count, matrix.rows) }, compute);
  const kept = values.filter((value) => value > Math.max(floor, RANK_TOLERANCE * values[0]));
  const rows = kept.length < values.length ? sliceRows(vectors, 0, kept.length) : vectors;
  return { values: kept, vectors: transpose(rows) };
}

/**
 * By the eigenvectors of the smaller of MMᵀ and MᵀM. These methods want a third or more of a flat
 * spectrum, where an iterative solver gains nothing.
 */
export function leadingTriplets(matrix: Matrix, count: number, compute: Compute): Triplets {
  if (matrix.rows > matrix.columns) {
    const { values, left, right } = leadingTriplets(transpose(matrix), count, compute);
    return { values, left: right, right: left };
  }
  const { values: squares, vectors: left } = leadingEigen(gram(matrix, compute), count, compute);
  const values = squares.map(Math.sqrt);
  return { values, left, right: divideColumns(transposeMultiply(matrix, left, compute), values) };
}

export function divideColumns(matrix: DenseMatrix, divisors: Float64Array): DenseMatrix {
  const factors = divisors.map((divisor) => 1 / divisor);
  return scaleColumns(matrix, factors);
}
