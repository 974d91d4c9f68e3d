import type { DenseMatrix } from '@isogloss/core';
import { columnMeans, subtractOuter } from '@isogloss/linalg';

/** The rows less their mean. */
export function centre(matrix: DenseMatrix): DenseMatrix {
  return subtractOuter(matrix, new Float64Array(matrix.rows).fill(1), columnMeans(matrix));
}
