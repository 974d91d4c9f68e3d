import type { DenseMatrix, Matrix, SparseMatrix } from '@isogloss/core';
import { emptySparse, zeros } from './create.js';

/** Square tiles of this size keep both the reads and the writes in cache. */
const TILE = 32;

export function transpose<M extends Matrix>(matrix: M): M {
  return (matrix.kind === 'dense' ? transposeDense(matrix) : transposeSparse(matrix)) as M;
}

function transposeDense({ rows, columns, values }: DenseMatrix): DenseMatrix {
  const result = zeros(columns, rows);
  const target = result.values;
  for (let top = 0; top < rows; top += TILE) {
    const bottom = Math.min(top + TILE, rows);
    for (let j = 0; j < columns; j++)
      for (let i = top; i < bottom; i++) target[j * rows + i] = values[i * columns + j];
  }
  return result;
}

function transposeSparse({ rows, columns, offsets, indices, values }: SparseMatrix): SparseMatrix {
  const result = emptySparse(columns, rows, indices.length);
  const { offsets: starts, indices: rowOf, values: moved } = result;
  for (let at = 0; at < indices.length; at++) starts[indices[at] + 1]++;
  for (let j = 0; j < columns; j++) starts[j + 1] += starts[j];
  const next = starts.slice(0, columns);
  for (let i = 0; i < rows; i++)
    for (let at = offsets[i], end = offsets[i + 1]; at < end; at++) {
      const slot = next[indices[at]]++;
      rowOf[slot] = i;
      moved[slot] = values[at];
    }
  return result;
}

/** Copies the lower triangle of a square matrix over the upper, in place. */
export function mirrorLower({ rows, values }: DenseMatrix): void {
  for (let top = 0; top < rows; top += TILE) {
    const bottom = Math.min(top + TILE, rows);
    for (let j = 0; j < bottom; j++)
      for (let i = Math.max(top, j + 1); i < bottom; i++) values[j * rows + i] = values[i * rows + j];
  }
}
