import { cholesky, dense, solveCholesky } from '@isogloss/linalg';

export interface Labelled {
  readonly features: readonly number[];
  readonly isPositive: boolean;
  readonly weight: number;
}

const MOST_STEPS = 25;
const TOLERANCE = 0.02;

export function logOdds(weights: ArrayLike<number>, features: readonly number[]): number {
  let sum = 0;
  for (let at = 0; at < weights.length; at++) sum += weights[at] * features[at];
  return sum;
}

export function sigmoid(odds: number): number {
  return 1 / (1 + Math.exp(-odds));
}

/** Logistic regression by Newton's method, under a Gaussian prior with mean `prior` and precision `ridge`. */
export function fitLogistic(
  examples: readonly Labelled[],
  prior: readonly number[],
  ridge: number,
  start = prior,
): number[] {
  const size = prior.length;
  function lossOf(weights: readonly number[]): number {
    let loss = weights.reduce((sum, weight, at) => sum + (ridge / 2) * (weight - prior[at]) ** 2, 0);
    for (const { features, isPositive, weight } of examples) {
      const against = (isPositive ? -1 : 1) * logOdds(weights, features);
      loss += weight * (Math.max(against, 0) + Math.log1p(Math.exp(-Math.abs(against))));
    }
    return loss;
  }
  let weights = [...start];
  for (let step = 0; step < MOST_STEPS; step++) {
    const gradient = weights.map((weight, at) => ridge * (prior[at] - weight));
    const curvature = new Float64Array(size * size);
    for (const { features, isPositive, weight } of examples) {
      const p = sigmoid(logOdds(weights, features));
      const [error, variance] = [weight * (Number(isPositive) - p), weight * p * (1 - p)];
      for (let i = 0; i < size; i++) {
        gradient[i] += error * features[i];
        const scaled = variance * features[i];
        if (Math.abs(scaled) < 1e-4) continue;
        for (let j = 0; j <= i; j++) curvature[i * size + j] += scaled * features[j];
      }
    }
    // The factor keeps the matrix positive definite in single precision.
    for (let i = 0; i < size; i++) curvature[i * size + i] = 1.001 * curvature[i * size + i] + ridge;
    const change = solveCholesky(cholesky(dense(size, size, curvature)), dense(size, 1, gradient)).values;
    // Far from the optimum a full step overshoots, so it is halved until the loss falls.
    const longest = Math.max(...change.map(Math.abs));
    const moved = (share: number): number[] => weights.map((weight, at) => weight + share * change[at]);
    const loss = lossOf(weights);
    let share = 1;
    while (share * longest >= TOLERANCE && lossOf(moved(share)) > loss) share /= 2;
    weights = moved(share);
    if (share * longest < TOLERANCE) break;
  }
  return weights;
}
