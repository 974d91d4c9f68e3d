import type { Matrix } from '@isogloss/core';
import { Matrix as MlMatrix } from 'ml-matrix';
import { toDense } from './convert.js';

export function toMlMatrix(matrix: Matrix): MlMatrix {
  return MlMatrix.from1DArray(matrix.rows, matrix.columns, toDense(matrix).values);
}
