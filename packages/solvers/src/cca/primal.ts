import type { Compute, Matrix } from '@isogloss/core';
import { addDiagonal, scale, transpose } from '@isogloss/linalg';
import type { Covariances } from '../covariance/masked.js';
import { leadingTriplets } from '../covariance/spectrum.js';
import { whiten } from '../covariance/whiten.js';
import type { Directions } from '../projection/subspace.js';

/** The right side of Eq. 1: (1 − λ)C + λI, and any shift that mends a masked C. */
export function regularise(covariance: Matrix, lambda: number, shift = 0): Matrix {
  return addDiagonal(scale(covariance, 1 - lambda), lambda + shift);
}

/** Eq. 1, where xx and yy are already regularised: whiten both views, and take the SVD of Cxy. */
export function solvePrimal({ xx, xy, yy }: Covariances, dimensions: number, compute: Compute): Directions {
  const [x, y] = [whiten(xx, compute), whiten(yy, compute)];
  const whitened = x.forward(transpose(y.forward(transpose(xy))));
  const { values, left, right } = leadingTriplets(whitened, dimensions, compute);
  return { values, source: x.back(left), target: y.back(right) };
}
