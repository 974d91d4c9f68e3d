import type { Compute, Matrix } from '@isogloss/core';
import { multiply, multiplySparse } from '@isogloss/linalg';

/** AB, which stays sparse if both are. */
export function product(a: Matrix, b: Matrix, compute: Compute): Matrix {
  return a.kind === 'sparse' && b.kind === 'sparse' ? multiplySparse(a, b, compute) : multiply(a, b, compute);
}
