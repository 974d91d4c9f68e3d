import type { Backend, MatrixView } from '@isogloss/core';
import { zeros } from '../create.js';
import { transposed, viewOf } from '../view.js';

/** Reflectors are applied this many at a time. */
export const REFLECTOR_BLOCK = 192;

/**
 * Overwrites x with the v, 1 at `pivot`, for which (I − τvvᵀ)x is `image` at the pivot and zero elsewhere.
 * If the rest of x is no longer than `negligible`, it counts as zero already, and τ (`scale`) is 0.
 */
export function makeReflector(
  x: Float32Array,
  pivot: number,
  negligible = 0,
): { image: number; scale: number } {
  const head = x[pivot];
  x[pivot] = 0;
  let squares = 0;
  for (let at = 0; at < x.length; at++) squares += x[at] * x[at];
  const isDone = squares <= negligible * negligible;
  const image = isDone ? head : (head < 0 ? 1 : -1) * Math.sqrt(head * head + squares);
  const factor = isDone ? 0 : 1 / (head - image);
  for (let at = 0; at < x.length; at++) x[at] *= factor;
  x[pivot] = 1;
  return { image, scale: isDone ? 0 : (image - head) / image };
}

/**
 * X ← X H₀H₁⋯, or X ⋯H₁H₀ in reverse, where Hⱼ = I − τⱼvⱼvⱼᵀ and V has the vⱼ as rows.
 * The product of the Hⱼ is I − VᵀTV for a triangular T (Schreiber and Van Loan, 1989).
 */
export function applyReflectors(
  x: MatrixView,
  vectors: MatrixView,
  scales: Float64Array,
  order: 'forward' | 'reverse',
  backend: Backend,
): void {
  const lower = transposedFactor(vectors, scales, backend);
  const projections = viewOf(zeros(x.rows, vectors.rows));
  const weights = viewOf(zeros(x.rows, vectors.rows));
  backend.multiply(x, transposed(vectors), projections);
  backend.multiply(projections, order === 'forward' ? transposed(lower) : lower, weights);
  backend.addProduct(weights, vectors, x, -1);
}

/** Tᵀ, whose row j is τⱼ(eⱼ − Σₖ (vⱼ·vₖ) × row k), over k < j. */
function transposedFactor(vectors: MatrixView, scales: Float64Array, backend: Backend): MatrixView {
  const count = vectors.rows;
  const factor = viewOf(zeros(count, count));
  backend.gram(vectors, factor);
  const { values } = factor;
  const row = new Float64Array(count);
  for (let j = 0; j < count; j++) {
    row.fill(0);
    row[j] = 1;
    for (let k = 0; k < j; k++) {
      const overlap = values[j * count + k];
      for (let at = 0; at <= k; at++) row[at] -= overlap * values[k * count + at];
    }
    for (let at = 0; at <= j; at++) values[j * count + at] = scales[j] * row[at];
  }
  return factor;
}
