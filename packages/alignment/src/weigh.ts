import { bothSides, type Sides } from '@isogloss/core';
import { type Calibration, logRatio } from './calibration.js';
import { type LazyCandidates, sizesOf } from './candidates.js';
import { edgesWhere } from './edges.js';
import { crowding, type Hubness } from './hubness.js';
import type { CandidateGraph } from './marginals.js';
import { MOST_WEIGHT, priorOf } from './mates.js';
import { fitMixture } from './mixture.js';
import { mean } from './statistics.js';

/** The mixture is fitted on each source's best few candidates, and then applied to all. */
const FITTED_CANDIDATES = 6;
/** The mean of two log ratios is below the log of their mean, which would hide faint mates. Chosen on captions and speeches. */
const AVERAGING_LOSS = 0.2;

/** What is known about a job besides its scores. */
export interface Knowledge {
  readonly hubness: Hubness;
  /** From `fitCalibration`, or `UNCALIBRATED`. */
  readonly calibration: Calibration;
  /** How many pairs the calibration was fitted on. */
  readonly calibratedOn?: number;
  /** Whether every document of the smaller side has a mate. */
  readonly allPaired: boolean;
  readonly isForbidden?: (source: number, target: number) => boolean;
  /**
   * For each document, the row of the one that it nearly repeats, or its own. Such originals must come first.
   * Near-duplicates are not rivals, and a pair has the probability that it is right up to a near-duplicate.
   */
  readonly originals?: Sides<ArrayLike<number>>;
}

/** Each candidate's log likelihood ratio: the job's own estimate, drawn towards the calibration's where the job is small. */
export function weighCandidates(candidates: LazyCandidates, knowledge: Knowledge): CandidateGraph {
  const { calibration, calibratedOn, hubness, allPaired, isForbidden, originals } = knowledge;
  const sizes = sizesOf(candidates);
  const original = bothSides((side) => (row: number) => originals?.[side][row] ?? row);
  const distinct = bothSides((side) =>
    originals === undefined ? sizes[side] : new Set(Array.from(originals[side])).size,
  );
  const mixture = fitMixture(
    edgesWhere(
      candidates,
      (source, target) => source < distinct.source && target < distinct.target,
      FITTED_CANDIDATES,
    ),
    {
      sizes: distinct,
      prior: priorOf(calibration, calibratedOn),
      unit: 1 / mean(calibration.slopes),
      allPaired,
    },
  );
  const isCalibrated = calibration.mateMargins.length > 0;
  const size = Math.sqrt(distinct.source * distinct.target);
  const trust = MOST_WEIGHT / (MOST_WEIGHT + size);
  const edges = edgesWhere(candidates, (source, target) => !isForbidden?.(source, target));
  const logRatios = edges.scores.map((score, edge) => {
    const [source, target] = [edges.source[edge], edges.target[edge]];
    const ofJob = mixture.logRatio(original.source(source), original.target(target), score);
    // A lone pair has nothing to stand out from, so there its score says nothing.
    if (!isCalibrated) return (1 - 1 / size) * ofJob;
    const crowded =
      crowding(
        candidates.source.crowds[source],
        hubness,
        target < candidates.target.inBackground ? score : undefined,
      ) +
      crowding(
        candidates.target.crowds[target],
        hubness,
        source < candidates.source.inBackground ? score : undefined,
      );
    const ofModel = logRatio(calibration, score - calibration.crowdingShare * crowded);
    // A large job's own estimate is hardly averaged with anything, and so loses nothing.
    return (1 - trust) * ofJob + trust * ofModel + AVERAGING_LOSS * Math.min(1, 4 * trust);
  });
  const missed = mixture.missedBy({
    ...bothSides((side) => edges[side].map(original[side])),
    scores: edges.scores,
  });
  return { sizes, source: edges.source, target: edges.target, logRatios, missed };
}
