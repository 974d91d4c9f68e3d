import type { Compute, DenseMatrix, Matrix, SparseMatrix } from '@isogloss/core';
import {
  centreGram,
  columnMeans,
  gram,
  multiply,
  sampleProduct,
  scatter,
  subtractOuter,
  transpose,
  transposeMultiply,
  transposeMultiplyVector,
} from '@isogloss/linalg';

/**
 * Items less their mean, held as `matrix` − 1·`offset`ᵀ. Dense items are centred outright, since a large
 * mean would swamp their products. Sparse ones keep their zeros, and each product is corrected instead.
 */
export interface Centred {
  readonly matrix: Matrix;
  readonly offset: Float32Array;
  readonly mean: Float32Array;
}

export function centre(matrix: Matrix, mean: Float32Array = Float32Array.from(columnMeans(matrix))): Centred {
  if (matrix.kind === 'sparse') return { matrix, offset: mean, mean };
  return {
    matrix: subtractOuter(matrix, ones(matrix.rows), mean),
    offset: new Float32Array(mean.length),
    mean,
  };
}

/** XᵀY, not divided by the number of items. */
export function covariance(x: Centred, y: Centred, compute: Compute): DenseMatrix {
  const product = x === y ? scatter(x.matrix, compute) : transposeMultiply(x.matrix, y.matrix, compute);
  const sums = Float64Array.from(x.offset, (mean) => mean * x.matrix.rows);
  return subtractOuter(product, sums, y.offset);
}

/** (XᵀY) ⊗ mask, for a mask of ones. The other entries are never computed. */
export function maskedCovariance(x: Centred, y: Centred, mask: SparseMatrix, compute: Compute): SparseMatrix {
  const product = sampleProduct(transpose(x.matrix), transpose(y.matrix), mask, compute);
  const { rows, offsets, indices, values } = product;
  for (let i = 0; i < rows; i++)
    for (let at = offsets[i]; at < offsets[i + 1]; at++)
      values[at] -= x.matrix.rows * x.offset[i] * y.offset[indices[at]];
  return product;
}

/** XXᵀ */
export function gramOf(x: Centred, compute: Compute): DenseMatrix {
  return centreGram(gram(x.matrix, compute));
}

/** XA: the items' coordinates along the columns of A. */
export function project(x: Centred, basis: DenseMatrix, compute: Compute): DenseMatrix {
  const origin = transposeMultiplyVector(basis, x.offset);
  return subtractOuter(multiply(x.matrix, basis, compute), ones(x.matrix.rows), origin);
}

/** Xᵀα: the directions that the columns of α make out of the items. */
export function combine(x: Centred, weights: DenseMatrix, compute: Compute): DenseMatrix {
  const sums = transposeMultiplyVector(weights, ones(weights.rows));
  return subtractOuter(transposeMultiply(x.matrix, weights, compute), x.offset, sums);
}

function ones(length: number): Float64Array {
  return new Float64Array(length).fill(1);
}
