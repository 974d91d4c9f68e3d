import { type Compute, IsoglossError, type Matrix, type Sides, type SparseMatrix } from '@isogloss/core';
import { add, scale, toDense, transpose } from '@isogloss/linalg';
import type { Covariances } from '../covariance/masked.js';
import { product } from '../covariance/product.js';
import { leadingEigen, type Spectrum } from '../covariance/spectrum.js';
import { whiten } from '../covariance/whiten.js';

/** Over the joint vocabulary: S = (D₁ᵀD₁ + D₂ᵀD₂)/n, and N = (D₁ − D₂)ᵀ(D₁ − D₂)/2n before its ridge. */
export function signalAndNoise(
  { xx, xy, yy }: Covariances,
  { source, target }: Sides<SparseMatrix>,
  pairs: number,
  compute: Compute,
): { signal: Matrix; noise: Matrix } {
  const place = (rows: SparseMatrix, covariance: Matrix, columns: SparseMatrix): Matrix =>
    product(transpose(rows), transpose(product(transpose(columns), transpose(covariance), compute)), compute);
  const within = add(place(source, xx, source), place(target, yy, target));
  const across = place(source, xy, target);
  return {
    signal: scale(within, 1 / pairs),
    noise: add(within, add(across, transpose(across)), 0.5 / pairs, -0.5 / pairs),
  };
}

/** Sv = ρNv with vᵀNv = 1. */
export function solvePrimal(signal: Matrix, noise: Matrix, dimensions: number, compute: Compute): Spectrum {
  const whitener = whiten(noise, compute);
  if (whitener.rank < noise.rows) throw singularNoise();
  const whitened = whitener.forward(transpose(whitener.forward(signal)));
  const { values, vectors } = leadingEigen(toDense(whitened), dimensions, compute);
  return { values, vectors: whitener.back(vectors) };
}

export function singularNoise(): IsoglossError {
  return new IsoglossError('numeric', 'The noise covariance of OPCA is singular.', {
    remedy: 'Raise the option "gamma" of the solver "opca".',
  });
}
