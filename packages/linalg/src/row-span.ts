import type { Matrix } from '@isogloss/core';

/** Where row `row` starts in `values`, and so where the row before it ends. */
export function rowStart(matrix: Matrix, row: number): number {
  return matrix.kind === 'dense' ? row * matrix.columns : matrix.offsets[row];
}
