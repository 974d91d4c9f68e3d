import { bothSides, type Context, type DenseMatrix, SIDES, type Sides } from '@isogloss/core';
import {
  add,
  addDiagonal,
  cholesky,
  congruence,
  invertCholesky,
  multiply,
  multiplyTriangular,
  rowNorms,
  scaleColumns,
} from '@isogloss/linalg';
import { type Centred, centre, combine, gramOf } from '../covariance/centred.js';
import { covariancesOf } from '../covariance/masked.js';
import { divideColumns, leadingEigen } from '../covariance/spectrum.js';
import { tryCholesky } from '../covariance/whiten.js';
import type { Directions } from '../projection/subspace.js';
import { regularise, solvePrimal } from './primal.js';

/** Px is singular, as the items are centred and may repeat. This much on its diagonal lets it be factored. */
const JITTER = 1e-5;

/** The bounds on r / ‖K‖ within which I − r(K + rI)⁻¹ keeps its digits in 32 bits. */
const [WEAKEST_RIDGE, STRONGEST_RIDGE] = [2e-4, 0.5];

/** Eq. 1 over the pairs, with a = Xᵀα and b = Yᵀβ. */
export function solveDual(
  views: Sides<Centred>,
  lambda: number,
  dimensions: number,
  context: Context,
): Directions {
  const grams = bothSides((side) => gramOf(views[side], context));
  const weights =
    byHatMatrices(grams, lambda, dimensions, context) ?? byPrincipalAxes(grams, lambda, dimensions, context);
  return { values: weights.values, ...bothSides((side) => combine(views[side], weights[side], context)) };
}

/**
 * With r = λ/(1 − λ), ridge regression on a view has the hat matrix P = I − r(K + rI)⁻¹, and t = Xa
 * solves PxPy t = ρ²t. With Px = GGᵀ that is one symmetric problem, GᵀPyG v = ρ²v, and t = Gv.
 * Undefined where the ridge is too weak or too strong for this.
 */
function byHatMatrices(
  grams: Sides<DenseMatrix>,
  lambda: number,
  dimensions: number,
  context: Context,
): Directions | undefined {
  const ridge = lambda / (1 - lambda);
  if (!SIDES.every((side) => suitsHatMatrix(grams[side], ridge))) return undefined;
  const factor = tryCholesky(hatMatrix(grams.source, ridge, JITTER, context), context);
  if (factor === undefined) return undefined;
  const targetHat = hatMatrix(grams.target, ridge, 0, context);
  const symmetric = congruence(factor, targetHat, context);
  const { values: squares, vectors } = leadingEigen(symmetric, dimensions, context, 2 * JITTER);

  // s = Yb = Py t / ρ. Then (K + rI)⁻¹ = (I − P)/r gives both sets of weights with no further solve.
  const rho = squares.map(Math.sqrt);
  const t = divideColumns(multiplyTriangular(factor, vectors, {}, context), rho);
  const s = multiply(targetHat, t, context);
  const unit = 1 / (ridge * Math.sqrt(1 - lambda));
  return {
    values: rho.map((value) => value / (1 - lambda)),
    source: divideColumns(add(s, scaleColumns(t, squares), (1 + JITTER) * unit, -unit), rho),
    target: add(t, s, unit, -unit),
  };
}

/** I − r(K + rI)⁻¹, plus `jitter` on the diagonal. */
function hatMatrix(gram: DenseMatrix, ridge: number, jitter: number, context: Context): DenseMatrix {
  const hat = invertCholesky(cholesky(addDiagonal(gram, ridge), context), context);
  const { rows, values } = hat;
  for (let at = 0; at < values.length; at++) values[at] *= -ridge;
  for (let at = 0; at < values.length; at += rows + 1) values[at] += 1 + jitter;
  return hat;
}

function suitsHatMatrix(gram: DenseMatrix, ridge: number): boolean {
  const norm = Math.sqrt(rowNorms(gram).reduce((sum, length) => sum + length ** 2, 0));
  return ridge > WEAKEST_RIDGE * norm && ridge < STRONGEST_RIDGE * norm;
}

/** For any ridge, at thrice the cost: with K = UΣUᵀ cut to its rank, solve the primal on the coordinates UΣ^½. */
function byPrincipalAxes(
  grams: Sides<DenseMatrix>,
  lambda: number,
  dimensions: number,
  context: Context,
): Directions {
  const axes = bothSides((side) => {
    const { values, vectors } = leadingEigen(grams[side], grams[side].rows, context);
    return { vectors, lengths: values.map(Math.sqrt) };
  });
  const coordinates = bothSides((side) => centre(scaleColumns(axes[side].vectors, axes[side].lengths)));
  const { xx, xy, yy } = covariancesOf(coordinates, {}, context);
  const found = solvePrimal(
    { xx: regularise(xx, lambda), xy, yy: regularise(yy, lambda) },
    dimensions,
    context,
  );
  return {
    values: found.values,
    ...bothSides((side) =>
      multiply(divideColumns(axes[side].vectors, axes[side].lengths), found[side], context),
    ),
  };
}
