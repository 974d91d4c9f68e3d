import type { Matrix } from '@isogloss/core';
import { rowStart } from './row-span.js';
import { requireLength } from './shape.js';

// Vectors are summed and returned in double precision.

/** A loop that meets only one type of array is several times faster. */
export function inDoubles(vector: ArrayLike<number>): Float64Array {
  return vector instanceof Float64Array ? vector : new Float64Array(vector);
}

/** Mv */
export function multiplyVector(matrix: Matrix, vector: ArrayLike<number>): Float64Array {
  requireLength(vector, matrix.columns, 'multiplyVector');
  const { rows, values } = matrix;
  const indices = matrix.kind === 'sparse' ? matrix.indices : undefined;
  const factors = inDoubles(vector);
  const result = new Float64Array(rows);
  for (let i = 0; i < rows; i++) {
    const from = rowStart(matrix, i);
    const to = rowStart(matrix, i + 1);
    let sum = 0;
    if (indices === undefined) for (let at = from; at < to; at++) sum += values[at] * factors[at - from];
    else for (let at = from; at < to; at++) sum += values[at] * factors[indices[at]];
    result[i] = sum;
  }
  return result;
}

/** Mᵀv */
export function transposeMultiplyVector(matrix: Matrix, vector: ArrayLike<number>): Float64Array {
  requireLength(vector, matrix.rows, 'transposeMultiplyVector');
  const { rows, columns, values } = matrix;
  const indices = matrix.kind === 'sparse' ? matrix.indices : undefined;
  const result = new Float64Array(columns);
  for (let i = 0; i < rows; i++) {
    const weight = vector[i];
    if (weight === 0) continue;
    const from = rowStart(matrix, i);
    const to = rowStart(matrix, i + 1);
    if (indices === undefined) for (let at = from; at < to; at++) result[at - from] += weight * values[at];
    else for (let at = from; at < to; at++) result[indices[at]] += weight * values[at];
  }
  return result;
}

export function rowNorms(matrix: Matrix): Float64Array {
  const { rows, values } = matrix;
  const norms = new Float64Array(rows);
  for (let i = 0; i < rows; i++) {
    let sum = 0;
    for (let at = rowStart(matrix, i), to = rowStart(matrix, i + 1); at < to; at++)
      sum += values[at] * values[at];
    norms[i] = Math.sqrt(sum);
  }
  return norms;
}

export function columnMeans(matrix: Matrix): Float64Array {
  const sums = transposeMultiplyVector(matrix, new Float64Array(matrix.rows).fill(1));
  return sums.map((sum) => sum / Math.max(1, matrix.rows));
}

export function diagonal(matrix: Matrix): Float64Array {
  return new Float64Array(Math.min(matrix.rows, matrix.columns)).map((_, i) => {
    if (matrix.kind === 'dense') return matrix.values[i * matrix.columns + i];
    const at = matrix.indices.subarray(matrix.offsets[i], matrix.offsets[i + 1]).indexOf(i);
    return at < 0 ? 0 : matrix.values[matrix.offsets[i] + at];
  });
}
