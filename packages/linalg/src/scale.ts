import { allocate, type Matrix } from '@isogloss/core';
import { rowStart } from './row-span.js';
import { requireLength } from './shape.js';
import { inDoubles, rowNorms } from './vectors.js';

// A scaled sparse matrix shares its offsets and indices with the original.

export function scale<M extends Matrix>(matrix: M, factor: number): M {
  return scaleRows(matrix, new Float64Array(matrix.rows).fill(factor));
}

/** diag(v) M */
export function scaleRows<M extends Matrix>(matrix: M, factors: ArrayLike<number>): M {
  requireLength(factors, matrix.rows, 'scaleRows');
  const source = matrix.values;
  const values = allocate(Float32Array, source.length);
  for (let i = 0; i < matrix.rows; i++) {
    const factor = factors[i];
    for (let at = rowStart(matrix, i), to = rowStart(matrix, i + 1); at < to; at++)
      values[at] = factor * source[at];
  }
  return { ...matrix, values };
}

/** M diag(v) */
export function scaleColumns<M extends Matrix>(matrix: M, factors: ArrayLike<number>): M {
  requireLength(factors, matrix.columns, 'scaleColumns');
  const { columns, values: source } = matrix;
  const values = allocate(Float32Array, source.length);
  const byColumn = inDoubles(factors);
  if (matrix.kind === 'sparse') {
    const { indices } = matrix;
    for (let at = 0; at < values.length; at++) values[at] = source[at] * byColumn[indices[at]];
  } else
    for (let start = 0; start < values.length; start += columns)
      for (let j = 0; j < columns; j++) values[start + j] = source[start + j] * byColumn[j];
  return { ...matrix, values };
}

/** Rows of unit length. A row of zeros stays as it is. */
export function normalizeRows<M extends Matrix>(matrix: M): M {
  const factors = rowNorms(matrix).map((norm) => (norm > 0 ? 1 / norm : 0));
  return scaleRows(matrix, factors);
}
