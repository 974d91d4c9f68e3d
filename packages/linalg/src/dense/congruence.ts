import { type Compute, type DenseMatrix, defaultContext } from '@isogloss/core';
import { zeros } from '../create.js';
import { requireShapes, requireSquare } from '../shape.js';
import { mirrorLower } from '../transpose.js';
import { transposed, viewOf } from '../view.js';
import { runProduct } from '../wasm/product.js';
import { multiplyTriangular } from './cholesky.js';

/** LᵀAL, for a lower triangular L and a symmetric A with both triangles stored. */
export function congruence(l: DenseMatrix, a: DenseMatrix, compute: Compute = defaultContext): DenseMatrix {
  requireSquare(l, 'congruence');
  requireShapes(a.rows === l.rows && a.columns === l.rows, 'congruence needs equal shapes', l, a);
  if (compute.backend !== undefined || l.rows === 0) {
    const half = multiplyTriangular(l, a, { side: 'right' }, compute);
    return multiplyTriangular(l, half, { transpose: true }, compute);
  }
  // The lower triangle of Lᵀ(AL) needs only that of AL, which halves the work.
  const [factor, half, result] = [viewOf(l), viewOf(zeros(l.rows, l.rows)), zeros(l.rows, l.rows)];
  const lower = { bTriangle: 'lower', lowerOnly: true } as const;
  runProduct({ a: viewOf(a), b: factor, c: half, ...lower }, compute.team);
  runProduct(
    { a: transposed(factor), aTriangle: 'upper', b: half, c: viewOf(result), ...lower },
    compute.team,
  );
  mirrorLower(result);
  return result;
}
