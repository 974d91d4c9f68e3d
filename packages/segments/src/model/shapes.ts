import type { Sides } from '@isogloss/core';

/** The most sentences that a bead takes of one side, and of both together. */
export const MOST_MERGED = 6;
export const MOST_IN_A_BEAD = 7;

/** Before the job has shown its own habits, each further sentence in a bead costs this much log probability. */
export const MERGE_COST = 1.8;
/** Part of it comes back where both sides merge. */
const BOTH_MERGE = 0.5;

export const SHAPES = MOST_MERGED ** 2;

/** The number of the shape with so many sentences on each side. */
export function shapeOf(source: number, target: number): number {
  return (source - 1) * MOST_MERGED + target - 1;
}

function sentencesOf(shape: number): Sides<number> {
  return { source: Math.floor(shape / MOST_MERGED) + 1, target: (shape % MOST_MERGED) + 1 };
}

export const PRIOR_SHAPES = sharesOf(
  Array.from({ length: SHAPES }, (_, shape) => {
    const { source, target } = sentencesOf(shape);
    if (source + target > MOST_IN_A_BEAD) return 0;
    return Math.exp(BOTH_MERGE * (Math.min(source, target) - 1) - MERGE_COST * (source + target - 2));
  }),
);

export function sharesOf(counts: readonly number[]): number[] {
  const total = counts.reduce((sum, count) => sum + count);
  return counts.map((count) => count / total);
}
