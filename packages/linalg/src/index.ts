export type { TriangularOptions } from '@isogloss/core';
export { add, addDiagonal, centreGram, subtractOuter } from './add.js';
export { ByteDots, type ByteTable, createByteTable, fillByteTable } from './compact/byte-table.js';
export { type PackedRows, packRows } from './compact/packed-rows.js';
export { indexRows, type SparseIndex } from './compact/sparse-index.js';
export { type ScoredRows, SparseQuery } from './compact/sparse-query.js';
export { fromRows, toDense, toRows, toSparse } from './convert.js';
export { dense, identity, zeros } from './create.js';
export {
  cholesky,
  invertCholesky,
  multiplyTriangular,
  solveCholesky,
  solveTriangular,
} from './dense/cholesky.js';
export { congruence } from './dense/congruence.js';
export { type QrFactors, qr } from './dense/qr.js';
export { smallestEigenvalue } from './eigen/smallest-eigenvalue.js';
export { type EigenOptions, symmetricEigen } from './eigen/symmetric-eigen.js';
export type { Eigenpairs } from './eigen/tridiagonal-pairs.js';
export {
  type LinearOperator,
  type SingularTriplets,
  type SvdOptions,
  truncatedSvd,
} from './eigen/truncated-svd.js';
export { Leaders } from './leaders.js';
export { toMlMatrix } from './ml-matrix.js';
export { PriorityQueue } from './priority-queue.js';
export { gram, multiply, multiplyTransposed, scatter, transposeMultiply } from './products.js';
export { multiplyQuantised, type QuantisedMatrix, quantise, quantisedSchema } from './quantised.js';
export { rowDots, sampleProduct } from './row-dots.js';
export { normalizeRows, scale, scaleColumns, scaleRows } from './scale.js';
export { keepLargest, selectColumns, selectRows, sliceColumns, sliceRows } from './select.js';
export { EmbeddingTable } from './sparse/embedding-table.js';
export { multiplyKeepingExcess, multiplySparse } from './sparse/multiply-sparse.js';
export { SparseBuilder } from './sparse-builder.js';
export { stackColumns, stackRows } from './stack.js';
export { transpose } from './transpose.js';
export { valueAtRank } from './value-at-rank.js';
export { columnMeans, diagonal, multiplyVector, rowNorms, transposeMultiplyVector } from './vectors.js';
export { weightedSum } from './weighted-sum.js';
