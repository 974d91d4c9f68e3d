import type { DenseMatrix, Matrix, SparseMatrix } from '@isogloss/core';
import { toDense } from './convert.js';
import { copyOf, emptySparse, zeros } from './create.js';
import { requireLength, requireShapes, requireSquare } from './shape.js';
import { SparseBuilder } from './sparse-builder.js';
import { columnMeans } from './vectors.js';

/** αA + βB, which is sparse only if both are. */
export function add(a: SparseMatrix, b: SparseMatrix, alpha?: number, beta?: number): SparseMatrix;
export function add(a: DenseMatrix, b: Matrix, alpha?: number, beta?: number): DenseMatrix;
export function add(a: Matrix, b: DenseMatrix, alpha?: number, beta?: number): DenseMatrix;
export function add(a: Matrix, b: Matrix, alpha?: number, beta?: number): Matrix;
export function add(a: Matrix, b: Matrix, alpha = 1, beta = 1): Matrix {
  requireShapes(a.rows === b.rows && a.columns === b.columns, 'A sum needs equal shapes', a, b);
  if (a.kind === 'sparse' && b.kind === 'sparse') return addSparse(a, b, alpha, beta);
  const left = toDense(a).values;
  const right = toDense(b).values;
  const sum = zeros(a.rows, a.columns);
  const { values } = sum;
  for (let at = 0; at < values.length; at++) values[at] = alpha * left[at] + beta * right[at];
  return sum;
}

/** M + sI */
export function addDiagonal<M extends Matrix>(matrix: M, shift: number): M {
  requireSquare(matrix, 'addDiagonal');
  if (matrix.kind === 'sparse') return addSparse(matrix, sparseIdentity(matrix.rows), 1, shift) as M;
  const result = copyOf(matrix);
  for (let i = 0; i < matrix.rows; i++) result.values[i * matrix.columns + i] += shift;
  return result as M;
}

/** M − uvᵀ */
export function subtractOuter(matrix: Matrix, u: ArrayLike<number>, v: ArrayLike<number>): DenseMatrix {
  const { rows, columns, values: source } = toDense(matrix);
  requireLength(u, rows, 'The u of subtractOuter');
  requireLength(v, columns, 'The v of subtractOuter');
  const result = zeros(rows, columns);
  const { values } = result;
  for (let i = 0; i < rows; i++) {
    const weight = u[i];
    for (let j = 0, at = i * columns; j < columns; j++, at++) values[at] = source[at] - weight * v[j];
  }
  return result;
}

/** HKH with H = I − 11ᵀ/n, for a symmetric K: the Gram matrix of the same points, less their mean. */
export function centreGram(gram: DenseMatrix): DenseMatrix {
  requireSquare(gram, 'centreGram');
  const { rows: size, values: source } = gram;
  const means = columnMeans(gram);
  const grandMean = means.reduce((sum, mean) => sum + mean, 0) / size;
  const result = zeros(size, size);
  const { values } = result;
  for (let i = 0; i < size; i++)
    for (let j = 0, at = i * size; j < size; j++, at++)
      values[at] = source[at] - (means[i] + means[j]) + grandMean;
  return result;
}

function addSparse(a: SparseMatrix, b: SparseMatrix, alpha: number, beta: number): SparseMatrix {
  const sum = new SparseBuilder(a.columns);
  for (let i = 0; i < a.rows; i++) {
    for (let at = a.offsets[i]; at < a.offsets[i + 1]; at++) sum.add(a.indices[at], alpha * a.values[at]);
    for (let at = b.offsets[i]; at < b.offsets[i + 1]; at++) sum.add(b.indices[at], beta * b.values[at]);
    sum.endRow();
  }
  return sum.build();
}

function sparseIdentity(size: number): SparseMatrix {
  const matrix = emptySparse(size, size, size);
  for (let i = 0; i < size; i++) {
    matrix.offsets[i + 1] = i + 1;
    matrix.indices[i] = i;
  }
  matrix.values.fill(1);
  return matrix;
}
