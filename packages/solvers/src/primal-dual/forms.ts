import type { Compute, Sides } from '@isogloss/core';
import type { Atoms } from './atoms.js';
import { type Descent, descend } from './descent.js';
import { lengthOf } from './vectors.js';

/** Any other τ gives the same solutions, with w rescaled and another μ. */
const TAU = 0.5;
const MAX_ALTERNATIONS = 6;
/** The alternation ends when no target weight moves by more than this share of the largest. */
const SETTLED = 0.02;

/** Minimises ‖τXᵀw − (1 − τ)Ke‖² + μ‖w‖₁ + γΣⱼ≠ₖeⱼ, with eₖ = 1 for the seed k. Its weights are w and e. */
export function descendJointly(
  atoms: Sides<Atoms>,
  seed: number,
  sparsity: number,
  compute: Compute,
): Descent {
  const offset = atoms.target.sum(only(seed, atoms.target)).map((value) => -(1 - TAU) * value);
  const terms = [
    { atoms: atoms.source, factor: TAU, sparsity },
    { atoms: atoms.target, factor: -(1 - TAU), sparsity, held: seed },
  ];
  const descent = descend(terms, offset, compute);
  descent.weights[1][seed] = 1;
  return descent;
}

/** The same with the other side fixed: minimises ‖τXᵀw − (1 − τ)·fixed‖² + μ‖w‖₁. */
export function regress(atoms: Atoms, fixed: Float64Array, sparsity: number, compute: Compute): Float64Array {
  const offset = fixed.map((value) => -(1 - TAU) * value);
  return descend([{ atoms, factor: TAU, sparsity }], offset, compute).weights[0];
}

export function solvePrimalDual(
  atoms: Sides<Atoms>,
  seed: number,
  sparsity: number,
  compute: Compute,
): Sides<Float64Array> {
  const [source, target] = descendJointly(atoms, seed, sparsity, compute).weights;
  if (lengthOf(source) > 0) return { source, target };
  // In a K of low rank, other documents cancel the seed and leave nothing for w to match.
  const alone = only(seed, atoms.target);
  return { source: regress(atoms.source, atoms.target.sum(alone), sparsity, compute), target: alone };
}

/**
 * Regresses each side on the other's sum in turn, from the seed word on. Holding the seed at 1 would not
 * do here: with signed weights, the words that go with it would be used to cancel it.
 */
export function solvePrimalPrimal(
  atoms: Sides<Atoms>,
  seed: number,
  sparsity: number,
  compute: Compute,
): Sides<Float64Array> {
  let target = only(seed, atoms.target);
  for (let turn = 1; ; turn++) {
    const source = regress(atoms.source, atoms.target.sum(target), sparsity, compute);
    const next = regress(atoms.target, atoms.source.sum(source), sparsity, compute);
    const largest = next.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0);
    const previous = target;
    target = next.map((weight) => weight / (largest || 1));
    const isSettled = target.every((weight, word) => Math.abs(weight - previous[word]) <= SETTLED);
    if (isSettled || turn === MAX_ALTERNATIONS) return { source, target };
  }
}

function only(atom: number, { count }: Atoms): Float64Array {
  return new Float64Array(count).fill(1, atom, atom + 1);
}
