import type { Context } from '@isogloss/core';

export interface DualProblem {
  readonly size: number;
  /** α ↦ Qα, with Q = K̄x ∘ K̄y. */
  readonly multiply: (alpha: Float64Array) => Float64Array;
  /** C */
  readonly bound: number;
  readonly tolerance: number;
}

const MAX_ITERATIONS = 500;
/** A step may be worse than the last, but not than the worst of this many. */
const MEMORY = 10;

/**
 * Maximum margin regression's dual: minimise ½ αᵀQα − Σα over 0 ≤ α ≤ C. The slides omit the ½, which
 * their primal implies. Solved by spectral projected gradients (Birgin et al. 2000), one product a step.
 */
export function solveMmrDual(
  { size, multiply, bound, tolerance }: DualProblem,
  context: Context,
): Float64Array {
  let alpha = new Float64Array(size);
  let gradient = new Float64Array(size).fill(-1);
  const towards = (step: number): Float64Array =>
    alpha.map((value, i) => Math.min(bound, Math.max(0, value - step * gradient[i])) - value);
  const objectives = [0];
  let step = 1;

  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    // At the optimum, and only there, a projected gradient step goes nowhere.
    const violation = towards(1).reduce((worst, change) => Math.max(worst, Math.abs(change)), 0);
    context.progress(
      'MMR',
      Math.round(100 * Math.max(0, Math.min(1, Math.log(violation) / Math.log(tolerance)))),
      100,
    );
    if (violation <= tolerance) return alpha;

    const direction = towards(step);
    const change = multiply(direction);
    const [slope, curvature] = [dot(gradient, direction), dot(direction, change)];
    const after = (length: number): number =>
      objectives[iteration] + length * slope + (length ** 2 * curvature) / 2;
    const length = after(1) < Math.max(...objectives.slice(-MEMORY)) ? 1 : Math.min(1, -slope / curvature);
    objectives.push(after(length));
    alpha = alpha.map((value, i) => value + length * direction[i]);
    gradient = gradient.map((value, i) => value + length * change[i]);
    step = curvature > 0 ? dot(direction, direction) / curvature : bound;
  }
  context.note(`MMR stopped after ${MAX_ITERATIONS} steps, short of its tolerance of ${tolerance}.`);
  return alpha;
}

function dot(a: Float64Array, b: Float64Array): number {
  return a.reduce((sum, value, i) => sum + value * b[i], 0);
}
