import type { Sides } from '@isogloss/core';

/** The most sentences that a bead takes of one side, and of both together. */
export const MOST_MERGED = 6;
export const MOST_IN_A_BEAD = 7;

/** Before the job has shown its own habits, each further sentence in a bead costs this much log probability. */
export const MERGE_COST = 1.6;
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

/** The shares of the shapes, if a sentence of the target weighs e^tilt times as much in a bead as one of the source. */
function tiltedShapes(tilt: number): number[] {
  return sharesOf(
    Array.from({ length: SHAPES }, (_, shape) => {
      const { source, target } = sentencesOf(shape);
      if (source + target > MOST_IN_A_BEAD) return 0;
      const merging = BOTH_MERGE * (Math.min(source, target) - 1) - MERGE_COST * (source + target - 2);
      return Math.exp(merging + tilt * (target - source));
    }),
  );
}

export const PRIOR_SHAPES = tiltedShapes(0);

/** The shares nearest to the prior under which the target has e^`splitting` times the source's sentences. By bisection. */
export function shapesWith(splitting: number): number[] {
  let [low, high] = [-MERGE_COST, MERGE_COST];
  while (high - low > 0.02) {
    const tilt = (low + high) / 2;
    const surplus = tiltedShapes(tilt).reduce((sum, share, shape) => {
      const { source, target } = sentencesOf(shape);
      return sum + share * (target - Math.exp(splitting) * source);
    }, 0);
    if (surplus < 0) low = tilt;
    else high = tilt;
  }
  return tiltedShapes((low + high) / 2);
}

export function sharesOf(counts: readonly number[]): number[] {
  const total = counts.reduce((sum, count) => sum + count);
  return counts.map((count) => count / total);
}
