import type { LengthRatio, LengthSums } from './lengths.js';
import { PRIOR_SHAPES, SHAPES, sharesOf } from './shapes.js';

/** A point's layout is 2 if a paragraph of the source ends there, plus 1 if one of the target does. */
export const LAYOUTS = 4;
/** What a step does: it takes a bead, or leaves a sentence of one side alone. */
export const MOVES = { bead: 0, source: 1, target: 2 } as const;
const MOVE_COUNT = 3;

/** The first guesses weigh as much as this many beads of the job, and the job's as much in each document. */
const PRIOR_BEADS = 25;
const LONE = 0.02;
/** By layout. If only one side is inside a paragraph, the rest of that paragraph may well have no mate. */
const PRIOR_MOVES = [
  [1, LONE, LONE],
  [1, 0.4, LONE],
  [1, LONE, 0.4],
  [1, 0.05, 0.05],
].map(sharesOf);
/** With more lone sentences than this, a path could stretch over a missing chapter and never take a run. */
const MOST_LONE = 0.1;
const PRIOR_ENDINGS = [0.4, 0.1, 0.1, 0.4];
const PRIOR_SPREAD = 1.5;
/** The precision of a log ratio that is guessed, or taken from the job: a standard deviation of 0.1. */
const PRIOR_PRECISION = 100;

/** Expected counts over the paths through one pair of documents. */
export type Counts = {
  /** layouts × moves, by the layout where the step starts. */
  readonly moves: Float64Array;
  /** Beads, by the layout where they end, and by their shape. */
  readonly endings: Float64Array;
  readonly shapes: Float64Array;
  readonly lengths: LengthSums;
};

export type Parameters = LengthRatio & {
  /** layouts × moves: log P(move | layout). */
  readonly moves: readonly number[];
  /** For each layout, the log of how much likelier it is at a bead's end than if the sides broke lines independently. */
  readonly endings: readonly number[];
  /** log P(shape) */
  readonly shapes: readonly number[];
};

export function moveOf(layout: number, move: keyof typeof MOVES): number {
  return layout * MOVE_COUNT + MOVES[move];
}

export function noCounts(): Counts {
  return {
    moves: new Float64Array(LAYOUTS * MOVE_COUNT),
    endings: new Float64Array(LAYOUTS),
    shapes: new Float64Array(SHAPES),
    lengths: { precision: 0, logRatios: 0, squares: 0, beads: 0 },
  };
}

/** The counts of a job. Each document's are weighted by the chance that it is a translation. */
export function sumOfCounts(counts: readonly Counts[], weights: readonly number[]): Counts {
  const sum = noCounts();
  for (const [d, { lengths, ...tables }] of counts.entries()) {
    for (const key of ['moves', 'endings', 'shapes'] as const)
      for (let at = 0; at < sum[key].length; at++) sum[key][at] += weights[d] * tables[key][at];
    for (const key of ['precision', 'logRatios', 'squares', 'beads'] as const)
      sum.lengths[key] += weights[d] * lengths[key];
  }
  return sum;
}

/** `logRatio` is the first guess at it. */
export function jobParameters(counts: Counts, logRatio: number): Parameters {
  const joint = smoothed(counts.endings, PRIOR_ENDINGS);
  return {
    ...habitsOf(counts, { logRatio, spread: PRIOR_SPREAD, shapes: PRIOR_SHAPES.map(Math.log) }),
    moves: PRIOR_MOVES.flatMap((prior, layout) => {
      const [, ...lone] = smoothed(counts.moves.subarray(moveOf(layout, 'bead')), prior);
      const [source, target] = lone.map((share, side) =>
        prior[side + 1] > MOST_LONE ? share : Math.min(share, MOST_LONE),
      );
      return [1 - source - target, source, target].map(Math.log);
    }),
    endings: joint.map((share, layout) =>
      Math.log(share / ((share + joint[layout ^ 1]) * (share + joint[layout ^ 2]))),
    ),
  };
}

/** Translators differ in how freely they merge and how much they write, so each document has those of its own. */
export function documentParameters(counts: Counts, job: Parameters): Parameters {
  return { ...job, ...habitsOf(counts, job) };
}

type Habits = Pick<Parameters, 'logRatio' | 'spread' | 'shapes'>;

function habitsOf({ shapes, lengths }: Counts, prior: Habits): Habits {
  return {
    shapes: smoothed(shapes, prior.shapes.map(Math.exp)).map(Math.log),
    logRatio: (lengths.logRatios + PRIOR_PRECISION * prior.logRatio) / (lengths.precision + PRIOR_PRECISION),
    spread: (lengths.squares + PRIOR_BEADS * prior.spread) / (lengths.beads + PRIOR_BEADS),
  };
}

function smoothed(counts: Float64Array, prior: readonly number[]): number[] {
  return sharesOf(prior.map((share, at) => counts[at] + PRIOR_BEADS * share));
}
