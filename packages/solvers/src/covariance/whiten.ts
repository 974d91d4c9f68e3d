import { type Compute, type DenseMatrix, isIsoglossError, type Matrix } from '@isogloss/core';
import {
  cholesky,
  diagonal,
  identity,
  SparseBuilder,
  scaleColumns,
  scaleRows,
  solveTriangular,
  toDense,
  transpose,
  transposeMultiply,
} from '@isogloss/linalg';
import { connectedComponents, submatrix } from './components.js';
import { product } from './product.js';
import { divideColumns, leadingEigen, RANK_TOLERANCE } from './spectrum.js';

/** A matrix W with WBWᵀ = I. Where B is singular, W has fewer rows than B. */
export interface Whitener {
  readonly rank: number;
  /** WM */
  forward(matrix: Matrix): Matrix;
  /** WᵀU */
  back(vectors: DenseMatrix): DenseMatrix;
}

/** Up to this many entries a row, a sparse W is quicker than a triangular solve. */
const SPARSE_ENTRIES_PER_ROW = 64;

/** For a symmetric B with no negative eigenvalue. */
export function whiten(matrix: Matrix, compute: Compute): Whitener {
  const blocks = connectedComponents(matrix.rows, [{ matrix }]);
  if (blocks.length === matrix.rows && diagonal(matrix).every((variance) => variance > 0))
    return whitenDiagonal(matrix);
  const entries = blocks.reduce((sum, { length }) => sum + length ** 2, 0);
  if (blocks.length > 1 && entries <= SPARSE_ENTRIES_PER_ROW * matrix.rows)
    return whitenByBlocks(matrix, blocks, compute);
  const full = toDense(matrix);
  const factor = tryCholesky(full, compute);
  if (factor === undefined || hasLostPivot(full, factor)) return whitenByEigenvectors(full, compute);
  return {
    rank: matrix.rows,
    forward: (other) => solveTriangular(factor, toDense(other), {}, compute),
    back: (vectors) => solveTriangular(factor, vectors, { transpose: true }, compute),
  };
}

/** Undefined if the matrix is not positive definite. */
export function tryCholesky(matrix: DenseMatrix, compute: Compute): DenseMatrix | undefined {
  try {
    return cholesky(matrix, compute);
  } catch (error) {
    if (isIsoglossError(error) && error.code === 'numeric') return undefined;
    throw error;
  }
}

/** Whether a feature is, up to rounding, a combination of those before it. */
function hasLostPivot(matrix: DenseMatrix, factor: DenseMatrix): boolean {
  const variances = diagonal(matrix);
  return diagonal(factor).some((pivot, i) => pivot ** 2 < 10 * RANK_TOLERANCE * variances[i]);
}

/** W = Λ^−½UᵀD, where DBD = UΛUᵀ has a unit diagonal, so that units of measure do not decide the rank. */
function whitenByEigenvectors(matrix: DenseMatrix, compute: Compute): Whitener {
  const units = diagonal(matrix).map((variance) => (variance > 0 ? variance ** -0.5 : 0));
  const { values, vectors } = leadingEigen(
    scaleRows(scaleColumns(matrix, units), units),
    matrix.rows,
    compute,
  );
  return explicit(transpose(scaleRows(divideColumns(vectors, values.map(Math.sqrt)), units)), compute);
}

function whitenDiagonal(matrix: Matrix): Whitener {
  const units = diagonal(matrix).map((variance) => variance ** -0.5);
  const rescale = <M extends Matrix>(other: M): M => scaleRows(other, units);
  return { rank: matrix.rows, forward: rescale, back: rescale };
}

function whitenByBlocks(matrix: Matrix, blocks: readonly Int32Array[], compute: Compute): Whitener {
  const whole = new SparseBuilder(matrix.rows);
  for (const members of blocks) {
    const block = whiten(toDense(submatrix(matrix, members, members)), compute);
    const { rows, columns, values } = toDense(block.forward(identity(members.length)));
    for (let i = 0; i < rows; i++) {
      for (let j = 0; j < columns; j++)
        if (values[i * columns + j] !== 0) whole.add(members[j], values[i * columns + j]);
      whole.endRow();
    }
  }
  return explicit(whole.build(), compute);
}

function explicit(whitening: Matrix, compute: Compute): Whitener {
  return {
    rank: whitening.rows,
    forward: (matrix) => product(whitening, matrix, compute),
    back: (vectors) => transposeMultiply(whitening, vectors, compute),
  };
}
