import type { Sides } from '@isogloss/core';

export const MOST_MERGED = 3;

/** The sentences that a step takes from each side, and its share of the steps before the job has shown its own. */
export const STEPS: readonly (Sides<number> & { readonly share: number })[] = [
  { source: 1, target: 1, share: 0.82 },
  { source: 1, target: 0, share: 0.05 },
  { source: 0, target: 1, share: 0.05 },
  { source: 2, target: 1, share: 0.035 },
  { source: 1, target: 2, share: 0.035 },
  { source: 3, target: 1, share: 0.005 },
  { source: 1, target: 3, share: 0.005 },
];

/** A point's layout is 2 if the source is at a line break there, plus 1 if the target is. */
export const LAYOUTS = 4;

/** The first guesses weigh as much as this many steps of the job. */
const PRIOR_STEPS = 30;
const PRIOR_ENDINGS = [0.4, 0.1, 0.1, 0.4];
const PRIOR_SPREAD = 1;

/** Expected counts over the paths, from which the next pass takes its parameters. */
export type Counts = {
  /** layouts × steps, by the layout where the step starts. */
  readonly steps: Float64Array;
  /** Pairs, by the layout where they end. */
  readonly endings: Float64Array;
  /** Over the pairs: the sums of the precision of the log ratio of lengths, of that ratio times it, and of the deviation. */
  readonly lengths: Float64Array;
};

export type Parameters = {
  /** layouts × steps: log P(step | layout). */
  readonly steps: Float64Array;
  /** For each layout, how much likelier it is at the end of a pair than if the sides broke lines independently. */
  readonly endings: Float64Array;
  /** The usual log ratio of a target's length to its source's, and the scale of its deviations. */
  readonly logRatio: number;
  readonly spread: number;
};

export function noCounts(): Counts {
  return {
    steps: new Float64Array(LAYOUTS * STEPS.length),
    endings: new Float64Array(LAYOUTS),
    lengths: new Float64Array(3),
  };
}

export function addCounts(sum: Counts, more: Counts): Counts {
  for (const key of ['steps', 'endings', 'lengths'] as const)
    for (const [at, count] of more[key].entries()) sum[key][at] += count;
  return sum;
}

/** `logRatio` is the value that the counts were taken with. */
export function estimate(counts: Counts, logRatio: number): Parameters {
  const steps = Array.from({ length: LAYOUTS }, (_, layout) =>
    shares(
      STEPS.map(
        (step, s) => counts.steps[layout * STEPS.length + s] + PRIOR_STEPS * priorShare(step, layout),
      ),
    ),
  );
  const joint = shares(PRIOR_ENDINGS.map((prior, layout) => counts.endings[layout] + PRIOR_STEPS * prior));
  const pairs = counts.endings.reduce((sum, count) => sum + count);
  const [precision, shift, deviation] = counts.lengths;
  return {
    steps: Float64Array.from(steps.flat(), Math.log),
    endings: Float64Array.from(joint, (share, layout) =>
      Math.log(share / ((share + joint[layout ^ 1]) * (share + joint[layout ^ 2]))),
    ),
    logRatio: logRatio + shift / (precision + PRIOR_STEPS),
    spread: (deviation + PRIOR_STEPS * PRIOR_SPREAD) / (pairs + PRIOR_STEPS),
  };
}

/** Where one side is in the middle of a line and the other is not, the rest of that line may well have no mate. */
function priorShare({ source, target, share }: (typeof STEPS)[number], layout: number): number {
  return (layout === 1 && target === 0) || (layout === 2 && source === 0) ? 0.4 : share;
}

function shares(counts: readonly number[]): number[] {
  const total = counts.reduce((sum, count) => sum + count);
  return counts.map((count) => count / total);
}
