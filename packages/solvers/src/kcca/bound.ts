import { bothSides, type DenseMatrix, float64Schema, type Sides, z } from '@isogloss/core';
import { columnMeans, multiplyVector, rowNorms, transpose } from '@isogloss/linalg';
import type { Subspace } from '../projection/subspace.js';

// The slides bound E[g], where g(x) = ‖Wₐᵀφₐ(x) − Wᵦᵀφᵦ(x)‖². Each direction is scaled here to unit
// variance on the training pairs, which is what makes the training mean of g equal Σ 2(1 − ρᵢ).

const DELTA = 0.05;

const perSide = z.object({ source: float64Schema, target: float64Schema });

export const boundTermsSchema = z.object({
  /** ℓ */
  pairs: z.number(),
  /** R: the largest κₐ(x, x) + κᵦ(x, x) of a training pair, with centred kernels. */
  radius: z.number(),
  /** √Σ(κₐ(x, x) + κᵦ(x, x))² */
  traceNorm: z.number(),
  /** ρᵢ, with no ridge in it. */
  correlations: float64Schema,
  /** For each component, what gives its coordinate unit variance. */
  scales: perSide,
  /** For each component, ‖wᵢ‖² after that scaling. A² and B² are their sums. */
  squaredNorms: perSide,
});

export type BoundTerms = z.output<typeof boundTermsSchema>;

/** `features` are the factors R, and `coordinates` the training pairs in `subspace`. */
export function boundTerms(
  features: Sides<DenseMatrix>,
  subspace: Subspace,
  coordinates: Sides<DenseMatrix>,
): BoundTerms {
  const pairs = features.source.rows;
  const diagonals = bothSides((side) => centredDiagonal(features[side]));
  const sums = diagonals.source.map((value, item) => value + diagonals.target[item]);
  const scales = bothSides((side) => columnNorms(coordinates[side]).map((norm) => Math.sqrt(pairs) / norm));
  return {
    pairs,
    radius: sums.reduce((most, sum) => Math.max(most, sum), 0),
    traceNorm: Math.sqrt(sums.reduce((total, sum) => total + sum * sum, 0)),
    correlations: componentErrors(coordinates, scales).map((error) => 1 - error / 2),
    scales,
    squaredNorms: bothSides((side) =>
      columnNorms(subspace[side].basis).map((norm, i) => (norm * scales[side][i]) ** 2),
    ),
  };
}

/** Σ 2(1 − ρᵢ) over the first k components. */
export function trainingError({ correlations }: BoundTerms, k: number): number {
  return sumOfFirst(
    correlations.map((rho) => 2 * (1 - rho)),
    k,
  );
}

/** With probability 1 − δ, E[g] is at most this. */
export function generalisationBound(terms: BoundTerms, k: number): number {
  const { pairs, radius, traceNorm, squaredNorms } = terms;
  const norms = sumOfFirst(squaredNorms.source, k) + sumOfFirst(squaredNorms.target, k);
  const confidence = 3 * radius * norms * Math.sqrt(Math.log(2 / DELTA) / (2 * pairs));
  return trainingError(terms, k) + confidence + ((4 * norms * k) / pairs) * traceNorm;
}

/** The mean of g over some pairs. */
export function measuredError({ scales }: BoundTerms, coordinates: Sides<DenseMatrix>): number {
  return sumOfFirst(componentErrors(coordinates, scales), coordinates.source.columns);
}

function componentErrors({ source, target }: Sides<DenseMatrix>, scales: Sides<Float64Array>): Float64Array {
  const { rows, columns } = source;
  const errors = new Float64Array(columns);
  for (let item = 0, at = 0; item < rows; item++) {
    for (let i = 0; i < columns; i++, at++) {
      errors[i] += (scales.source[i] * source.values[at] - scales.target[i] * target.values[at]) ** 2 / rows;
    }
  }
  return errors;
}

/** ‖φ(x) − μ‖² */
function centredDiagonal(features: DenseMatrix): Float64Array {
  const mean = columnMeans(features);
  const dots = multiplyVector(features, mean);
  const meanSquared = mean.reduce((sum, value) => sum + value * value, 0);
  return rowNorms(features).map((norm, item) => norm * norm - 2 * dots[item] + meanSquared);
}

function columnNorms(matrix: DenseMatrix): Float64Array {
  return rowNorms(transpose(matrix));
}

function sumOfFirst(values: Float64Array, count: number): number {
  return values.subarray(0, count).reduce((sum, value) => sum + value, 0);
}
