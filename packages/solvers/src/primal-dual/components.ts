import {
  bothSides,
  type Context,
  ensureMemory,
  type Matrix,
  type Random,
  SIDES,
  type Sides,
  seededRandom,
} from '@isogloss/core';
import { rowNorms } from '@isogloss/linalg';
import { noComponents } from '../checks.js';
import type { LinearMap } from '../projection/subspace.js';
import { documentAtoms, wordAtoms } from './atoms.js';
import { Deflated } from './deflated.js';
import { solvePrimalDual, solvePrimalPrimal } from './forms.js';
import { dot, lengthOf } from './vectors.js';

/** A view with less than this share of its length left is used up. */
const EXHAUSTED = 1e-4;
const POWER_STEPS = 2;

export interface ComponentSettings {
  readonly form: 'primal-dual' | 'primal-primal';
  readonly dimensions: number;
  readonly sparsity: number;
  readonly deflation: 'loadings' | 'weights';
}

/** The entries of a vector that are not zero, the largest first. */
export type SparseWeights = readonly { readonly index: number; readonly weight: number }[];

/** `source` is w, over features. `target` is e, over training items, or in the primal-primal form over features. */
export interface SparseComponent extends Sides<SparseWeights> {
  /** The entry of `target` that the search began from. */
  readonly seed: number;
  /** Of the two sides' sums, on the training items. */
  readonly correlation: number;
}

export interface Components extends Sides<LinearMap> {
  readonly components: SparseComponent[];
}

/** One component after another, each from what the earlier ones have left of both views. */
export function findComponents(
  matrices: Sides<Matrix>,
  settings: ComponentSettings,
  context: Context,
): Components {
  const { form, sparsity, deflation } = settings;
  const { source, target } = matrices;
  const most = Math.min(settings.dimensions, source.rows - 1, source.columns, target.columns);
  const floats = most * (2 * source.rows + 3 * (source.columns + target.columns));
  ensureMemory(4 * floats, 'The sparse components', 'Ask for fewer dimensions.', context);
  const views = bothSides((side) => new Deflated(matrices[side], most));
  const atoms = {
    source: wordAtoms(views.source),
    target: form === 'primal-dual' ? documentAtoms(views.target) : wordAtoms(views.target),
  };
  const floors = bothSides((side) => EXHAUSTED * lengthOf(rowNorms(matrices[side])));
  const random = seededRandom(context.seed);
  const components: SparseComponent[] = [];

  while (components.length < most) {
    const seed = centralSeed(views.target, form, random);
    const weights = (form === 'primal-dual' ? solvePrimalDual : solvePrimalPrimal)(
      atoms,
      seed,
      sparsity,
      context,
    );
    const directions = bothSides((side) => atoms[side].direction(weights[side]));
    const sums = bothSides((side) => views[side].times(directions[side]));
    if (SIDES.some((side) => !(lengthOf(sums[side]) > floors[side] * lengthOf(directions[side])))) break;
    // By loadings, t = XᵀXXᵀw and s = K²e. By weights, t = Xᵀw and s = Ke.
    for (const side of SIDES) {
      views[side].deflate(
        deflation === 'loadings' ? views[side].transposeTimes(sums[side]) : directions[side],
      );
    }
    const correlation = dot(sums.source, sums.target) / (lengthOf(sums.source) * lengthOf(sums.target));
    components.push({ ...bothSides((side) => sparseWeights(weights[side])), seed, correlation });
    context.progress('Finding sparse components', components.length, most);
  }
  if (components.length === 0) throw noComponents();
  return { components, ...bothSides((side) => views[side].toMap()) };
}

/**
 * The atom with the largest share in the directions that are strongest in what is left of the view. The
 * largest diagonal of K would be an outlier, which is like no other document and so makes no topic.
 */
function centralSeed(view: Deflated, form: ComponentSettings['form'], random: Random): number {
  let direction: Float64Array = new Float64Array(view.matrix.columns).map(random.normal);
  for (let step = 0; step < POWER_STEPS; step++) direction = view.transposeTimes(view.times(direction));
  const sizes = (form === 'primal-dual' ? view.times(direction) : direction).map(Math.abs);
  return sizes.indexOf(sizes.reduce((most, size) => Math.max(most, size), 0));
}

export function sparseWeights(weights: Float64Array): SparseWeights {
  return [...weights.keys()]
    .filter((index) => weights[index] !== 0)
    .map((index) => ({ index, weight: weights[index] }))
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
}
