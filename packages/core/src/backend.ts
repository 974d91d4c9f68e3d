import type { DenseMatrix } from './matrix.js';

/** Part of an array: entry (i, j) is `values[offset + i * rowStride + j * columnStride]`. One stride is 1. */
export interface MatrixView {
  readonly values: Float32Array;
  readonly offset: number;
  readonly rows: number;
  readonly columns: number;
  readonly rowStride: number;
  readonly columnStride: number;
}

export interface TriangularOptions {
  /** Use Lᵀ in place of L. */
  readonly transpose?: boolean;
  /** The side of B on which the triangle stands; `left` unless given. */
  readonly side?: 'left' | 'right';
}

/** A = Q T Qᵀ with T tridiagonal, Q = Hₙ₋₁ ⋯ H₁ and Hᵢ = I − τᵢvᵢvᵢᵀ. */
export interface Tridiagonalization {
  readonly diagonal: Float64Array;
  /** Entry i is T(i, i − 1); entry 0 is 0. */
  readonly offDiagonal: Float64Array;
  /** Row i starts with entries 0 to i − 2 of vᵢ. Its entry i − 1 is 1 and the rest are 0, whatever is stored. */
  readonly reflectors: MatrixView;
  /** Entry i is τᵢ. */
  readonly scales: Float64Array;
}

/**
 * Dense routines that linalg hands to a native library. Without one, it runs its own kernels.
 * Shapes have been checked, and none is empty. Of a triangular or symmetric matrix, only the lower
 * triangle is read or written. A view that is written has a column stride of 1.
 */
export interface Backend {
  readonly name: string;
  /** A module whose export `name` makes this back end from `{ threads }`, so that a worker can have one. */
  readonly factory?: { readonly module: string; readonly name: string };
  /** C ← C + αAB */
  addProduct(a: MatrixView, b: MatrixView, c: MatrixView, alpha: number): void;
  /** C ← AB, where C holds zeros. */
  multiply(a: MatrixView, b: MatrixView, c: MatrixView): void;
  /** C ← AAᵀ, where C holds zeros. */
  gram(a: MatrixView, c: MatrixView): void;
  /** op(L) B or B op(L) */
  multiplyTriangular(l: DenseMatrix, b: DenseMatrix, options: TriangularOptions): DenseMatrix;
  /** B ← op(L)⁻¹ B or B op(L)⁻¹ */
  solveTriangular(l: DenseMatrix, b: DenseMatrix, options: TriangularOptions): void;
  /** A ← L, where A = LLᵀ. False if A is not positive definite. */
  cholesky(a: DenseMatrix): boolean;
  /** The lower triangle of (LLᵀ)⁻¹. */
  invertCholesky(l: DenseMatrix): DenseMatrix;
  tridiagonalize(a: DenseMatrix): Tridiagonalization;
}
