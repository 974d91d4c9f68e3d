import type { DenseMatrix, Matrix, SparseMatrix } from '@isogloss/core';
import { emptySparse, zeros } from './create.js';
import { requireLength } from './shape.js';

/** From an array of rows, or from an ml-matrix. */
export function fromRows(source: readonly ArrayLike<number>[] | { to2DArray(): number[][] }): DenseMatrix {
  const rows = 'to2DArray' in source ? source.to2DArray() : source;
  const matrix = zeros(rows.length, rows[0]?.length ?? 0);
  rows.forEach((row, i) => {
    requireLength(row, matrix.columns, `Row ${i}`);
    matrix.values.set(row, i * matrix.columns);
  });
  return matrix;
}

export function toRows(matrix: Matrix): number[][] {
  const { rows, columns, values } = toDense(matrix);
  return Array.from({ length: rows }, (_, i) => Array.from(values.subarray(i * columns, (i + 1) * columns)));
}

/** A dense matrix is returned as it is. */
export function toDense(matrix: Matrix): DenseMatrix {
  if (matrix.kind === 'dense') return matrix;
  const { rows, columns, offsets, indices, values } = matrix;
  const result = zeros(rows, columns);
  for (let i = 0; i < rows; i++)
    for (let at = offsets[i]; at < offsets[i + 1]; at++)
      result.values[i * columns + indices[at]] = values[at];
  return result;
}

/** Drops the zeros of a dense matrix. A sparse one is returned as it is. */
export function toSparse(matrix: Matrix): SparseMatrix {
  if (matrix.kind === 'sparse') return matrix;
  const { rows, columns, values } = matrix;
  let entries = 0;
  for (let at = 0; at < values.length; at++) if (values[at] !== 0) entries++;
  const result = emptySparse(rows, columns, entries);
  for (let i = 0, next = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++) {
      if (values[i * columns + j] === 0) continue;
      result.indices[next] = j;
      result.values[next++] = values[i * columns + j];
    }
    result.offsets[i + 1] = next;
  }
  return result;
}
