import type { Compute, DenseMatrix } from '@isogloss/core';
import {
  gram,
  multiplyVector,
  scale,
  selectRows,
  stackRows,
  transposeMultiplyVector,
  zeros,
} from '@isogloss/linalg';
import type { Atoms } from './atoms.js';
import { dot } from './vectors.js';

/** The optimality conditions hold to within this share of a penalty. */
const TOLERANCE = 1e-3;
const MAX_ROUNDS = 100;
const MAX_SWEEPS = 1000;
const LEAST_INTAKE = 48;

/** One side's part of the residual, and of the penalty. */
export interface Term {
  readonly atoms: Atoms;
  /** τ, or −(1 − τ). */
  readonly factor: number;
  /** μ or γ, from 0 (the mean size of the gradient at the start) towards 1 (its largest). */
  readonly sparsity: number;
  /** The seed, whose weight is held at 1 and is already in the offset. */
  readonly held?: number;
}

export interface Descent {
  /** For each term, a weight for each atom. */
  readonly weights: Float64Array[];
  /** For each term: μ or γ. */
  readonly penalties: number[];
  /** The objective at the start, and after each round of sweeps. */
  readonly objectives: number[];
}

interface Variable {
  readonly term: number;
  readonly atom: number;
  readonly penalty: number;
  readonly bounds: Atoms['bounds'];
  weight: number;
}

/**
 * Minimises ‖r‖² + Σ penalty · |weight|, where r = offset + Σ factor · weight · atom. Few weights
 * leave zero, so the sweeps run on a working set, which takes in whatever breaks the optimality conditions.
 */
export function descend(terms: readonly Term[], offset: Float64Array, compute: Compute): Descent {
  let working: Variable[] = [];
  let rows = zeros(0, offset.length);
  let gradients = terms.map((term) => gradientOf(term, offset));
  const penalties = terms.map(({ sparsity }, term) => penaltyOf(gradients[term], sparsity));
  const objectives = [dot(offset, offset)];

  for (let round = 0; round < MAX_ROUNDS; round++) {
    const intake = terms.map(({ atoms }, term) =>
      violators(
        gradients[term],
        penalties[term],
        atoms,
        working.filter((variable) => variable.term === term),
      ),
    );
    if (intake.flat().length === 0) break;
    for (const [term, chosen] of intake.entries()) {
      if (chosen.length === 0) continue;
      const { atoms, factor } = terms[term];
      working.push(
        ...chosen.map((atom) => ({ term, atom, penalty: penalties[term], bounds: atoms.bounds, weight: 0 })),
      );
      rows = stackRows([rows, scale(atoms.rows(chosen, compute), factor)]);
    }
    sweepUntilOptimal(working, gram(rows, compute), multiplyVector(rows, residualOf(offset, rows, working)));

    const kept = [...working.keys()].filter((at) => working[at].weight !== 0);
    [working, rows] = [kept.map((at) => working[at]), selectRows(rows, kept)];
    const residual = residualOf(offset, rows, working);
    gradients = terms.map((term) => gradientOf(term, residual));
    objectives.push(
      working.reduce((sum, x) => sum + x.penalty * Math.abs(x.weight), dot(residual, residual)),
    );
    // Atoms that only rounding made look useful come straight back to zero.
    if (objectives[round + 1] >= objectives[round]) break;
  }

  const weights = terms.map(({ atoms }) => new Float64Array(atoms.count));
  for (const { term, atom, weight } of working) weights[term][atom] = weight;
  return { weights, penalties, objectives };
}

/**
 * The exact step in one coordinate, whose atom a has h = 2‖a‖². It is both of the updates:
 * wᵢ ← soft(h·wᵢ − 2τ·Xᵢ·r, μ) / h, and eⱼ ← clip(eⱼ + (2(1 − τ)·Kⱼ·r − γ) / h, 0, 1).
 */
function step({ weight, penalty, bounds: [lower, upper] }: Variable, gradient: number, h: number): number {
  const pull = h * weight - gradient;
  const shrunk = Math.sign(pull) * Math.max(Math.abs(pull) - penalty, 0);
  return Math.min(upper, Math.max(lower, shrunk / h));
}

/** `dots` holds each atom's product with the residual, and is kept so through their Gram matrix. */
function sweepUntilOptimal(working: readonly Variable[], { values }: DenseMatrix, dots: Float64Array): void {
  const size = working.length;
  for (let sweep = 0, isOptimal = false; sweep < MAX_SWEEPS && !isOptimal; sweep++) {
    isOptimal = true;
    for (let i = 0; i < size; i++) {
      const variable = working[i];
      const h = 2 * values[i * size + i];
      const change = h > 0 ? step(variable, 2 * dots[i], h) - variable.weight : 0;
      if (change === 0) continue;
      variable.weight += change;
      for (let j = 0; j < size; j++) dots[j] += change * values[i * size + j];
      if (Math.abs(change) * h > 0.1 * TOLERANCE * variable.penalty) isOptimal = false;
    }
  }
}

function residualOf(offset: Float64Array, rows: DenseMatrix, working: readonly Variable[]): Float64Array {
  const weights = working.map(({ weight }) => weight);
  return transposeMultiplyVector(rows, weights).map((value, at) => value + offset[at]);
}

function gradientOf({ atoms, factor, held }: Term, residual: Float64Array): Float64Array {
  const gradient = atoms.correlate(residual);
  for (let atom = 0; atom < gradient.length; atom++) gradient[atom] *= atom === held ? 0 : 2 * factor;
  return gradient;
}

function penaltyOf(gradient: Float64Array, sparsity: number): number {
  let [mean, largest] = [0, 0];
  for (const slope of gradient) {
    mean += Math.abs(slope) / gradient.length;
    largest = Math.max(largest, Math.abs(slope));
  }
  // When all slopes are equal, as with a single atom, their mean would hold every weight at zero.
  const least = Math.min(mean, largest / 2);
  return least + sparsity * (largest - least);
}

/** The atoms at zero whose slope most exceeds the penalty, in a direction that their bounds allow. */
function violators(
  gradient: Float64Array,
  penalty: number,
  { bounds }: Atoms,
  active: readonly Variable[],
): number[] {
  const isActive = new Set(active.map(({ atom }) => atom));
  const pull = (atom: number): number => (bounds[0] < 0 ? Math.abs(gradient[atom]) : -gradient[atom]);
  const found: number[] = [];
  for (let atom = 0; atom < gradient.length; atom++) {
    if (pull(atom) > penalty * (1 + TOLERANCE) && !isActive.has(atom)) found.push(atom);
  }
  return found.sort((a, b) => pull(b) - pull(a)).slice(0, Math.max(LEAST_INTAKE, active.length));
}
