import { seededRandom } from '@isogloss/core';
import type { LinearFunction } from './linear-function.js';

const MAX_ROUNDS = 1000;
const MAX_SWEEPS_IN_ROUND = 4;

/** One dual variable for each item, with the primal constraint that it stands for. */
export interface Constraints {
  /** Sets an item's variable to its best value, given all others. */
  step(item: number): void;
  /** Their part of either objective, and the items whose variable may yet move. */
  survey(): { primal: number; dual: number; unsettled: number[] };
}

export interface AscentSettings {
  /** The duality gap at which it stops, as a share of the primal objective. */
  readonly tolerance: number;
  readonly seed: number;
}

/** Coordinate ascent in the dual, in a seeded random order. Returns the relative duality gap. */
export function ascend(
  functions: readonly LinearFunction[],
  constraints: readonly Constraints[],
  { tolerance, seed }: AscentSettings,
): number {
  const random = seededRandom(seed);
  for (let round = 0; ; round++) {
    const surveys = constraints.map((set) => set.survey());
    const halfNorms = functions.reduce((sum, f) => sum + f.squaredNorm() / 2, 0);
    const primal = surveys.reduce((sum, survey) => sum + survey.primal, halfNorms);
    const dual = surveys.reduce((sum, survey) => sum + survey.dual, -halfNorms);
    const gap = primal > 0 ? (primal - dual) / primal : 0;
    if (gap <= tolerance || round === MAX_ROUNDS) return gap;

    const sets = surveys.flatMap(({ unsettled }, set) => unsettled.map(() => constraints[set]));
    const items = surveys.flatMap(({ unsettled }) => unsettled);
    for (let sweep = 0; sweep <= Math.min(round, MAX_SWEEPS_IN_ROUND); sweep++) {
      for (const at of random.permutation(items.length)) sets[at].step(items[at]);
    }
  }
}
