import {
  type Context,
  type DenseMatrix,
  type Random,
  SIDES,
  type Sides,
  seededRandom,
  type Task,
} from '@isogloss/core';
import type { Features } from './features.js';
import { completePairs } from './machines/constraints.js';
import { clip, fromDual, kernelDiagonal, type LinearFunction } from './machines/linear-function.js';
import { functionOf } from './machines/one-vs-rest.js';

const SEARCH_STEPS = 10;
/** For each size of the box. Few pairs get more sweeps, since these cost little. */
const [LEAST_SWEEPS, LEAST_STEPS] = [3, 6000];
/** Rounds a norm off near zero, where its kink would hold the sweeps still, as a share of its first size. */
const ROUNDING = 0.05;
const TINY = 1e-9;

export type Complexity = {
  /** The mean of |fₐ − fᵦ| over the training pairs. */
  readonly disagreement: number;
  /** With the trained norms and that disagreement. */
  readonly coupled: number;
  /** With the trained norms alone. */
  readonly uncoupled: number;
};

interface Input {
  readonly features: Sides<Features>;
  readonly weights: Sides<DenseMatrix>;
  readonly seed: number;
}

export const rademacherTask: Task<Input, Complexity> = {
  module: import.meta.url,
  name: 'rademacherTask',
  open:
    ({ features, weights, seed }) =>
    (draw) => {
      const [a, b] = SIDES.map((side) =>
        functionOf(features[side], weights[side], draw % weights[side].rows),
      );
      const pairs = completePairs(a, b);
      const disagreement = pairs.reduce((sum, i) => sum + Math.abs(a.at(i) - b.at(i)) / pairs.length, 0);
      const norms = { source: Math.sqrt(a.squaredNorm()), target: Math.sqrt(b.squaredNorm()) };
      return { disagreement, ...fitToNoise(features, pairs, norms, disagreement, seededRandom(seed + draw)) };
    },
};

/** The mean over some draws of random signs, which take the classes in turn. */
export function estimateComplexity(input: Input, draws: number, context: Context): Complexity {
  const onProgress = (done: number): void => context.progress('Estimating the complexity', done, draws);
  const results = context.team.map(rademacherTask, input, draws, { onProgress });
  const mean = (key: keyof Complexity): number =>
    results.reduce((sum, result) => sum + result[key] / draws, 0);
  return { disagreement: mean('disagreement'), coupled: mean('coupled'), uncoupled: mean('uncoupled') };
}

/**
 * For random signs σ, the most that σᵀ(fₐ + fᵦ)/ℓ reaches with ‖wₐ‖ ≤ A and ‖wᵦ‖ ≤ B, with and without
 * mean |fₐ − fᵦ| ≤ d. The first is the least of its dual, (A‖Φₐᵀ(σ − β)‖ + B‖Φᵦᵀ(σ + β)‖)/ℓ + d‖β‖∞,
 * so that stopping early errs upwards. The second is that dual at β = 0.
 */
export function fitToNoise(
  features: Sides<Features>,
  pairs: readonly number[],
  norms: Sides<number>,
  disagreement: number,
  random: Random,
): Omit<Complexity, 'disagreement'> {
  const signs = new Float64Array(features.source.present.length);
  for (const i of pairs) signs[i] = random.uniform() < 0.5 ? -1 : 1;
  const [a, b] = SIDES.map((side) => fromDual(features[side], signs));
  const [diagonalA, diagonalB] = SIDES.map((side) => kernelDiagonal(features[side]));
  const beta = new Float64Array(signs.length);
  const lengthOf = (f: LinearFunction): number => Math.sqrt(f.squaredNorm());
  const [floorA, floorB] = [a, b].map((f) => ROUNDING * lengthOf(f) + TINY);
  const dual = (box: number): number =>
    (norms.source * lengthOf(a) + norms.target * lengthOf(b)) / Math.max(1, pairs.length) +
    disagreement * box;

  /** One sweep over |β| ≤ box, with each norm replaced by the square that touches it. */
  function sweep(box: number): number {
    const [scaleA, scaleB] = [
      norms.source / Math.hypot(lengthOf(a), floorA),
      norms.target / Math.hypot(lengthOf(b), floorB),
    ];
    let observed = 0;
    for (const at of random.permutation(pairs.length)) {
      const i = pairs[at];
      const difference = scaleA * a.at(i) - scaleB * b.at(i);
      const next = clip(
        beta[i] + difference / (scaleA * diagonalA[i] + scaleB * diagonalB[i] + TINY),
        -box,
        box,
      );
      a.add(i, beta[i] - next);
      b.add(i, next - beta[i]);
      beta[i] = next;
      observed += Math.abs(difference) / pairs.length;
    }
    return observed;
  }

  // The dual is convex in the size of the box, with slope d − (the observed disagreement).
  const uncoupled = dual(0);
  const sweeps = Math.max(LEAST_SWEEPS, LEAST_STEPS / (pairs.length + 1));
  let [coupled, low, high] = [uncoupled, 0, Infinity];
  for (let step = 0; step < SEARCH_STEPS; step++) {
    const box = high === Infinity ? Math.max(1, 2 * low) : (low + high) / 2;
    for (let warming = 1; warming < sweeps; warming++) sweep(box);
    if (sweep(box) > disagreement) low = box;
    else high = box;
    coupled = Math.min(coupled, dual(box));
  }
  return { coupled, uncoupled };
}
