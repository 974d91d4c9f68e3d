import { bothSides, type Sides } from '@isogloss/core';
import { type Calibration, logRatio } from './calibration.js';
import { type Candidates, sizesOf } from './candidates.js';
import { crowding, type Hubness } from './hubness.js';
import type { CandidateGraph } from './marginals.js';
import { priorOf } from './mates.js';
import { fitMixture } from './mixture.js';
import type { Edges } from './rivals.js';
import { mean } from './statistics.js';

/** The mixture is fitted on each source's best few candidates, and then applied to all. */
const FITTED_CANDIDATES = 6;
/** A calibration counts as much as the mixture does in a job with this many documents a side. */
const EVEN_SIZE = 100;
/**
 * Chance alone makes some pairs stand out, the more so where a job has trained on its own guesses. With no known
 * pairs to say how mates look, the odds fall in proportion as the job finds fewer than this share, down to a least factor.
 */
const CREDIBLE = { share: 0.22, leastFactor: 0.22 };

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
export function weighCandidates(candidates: Candidates, knowledge: Knowledge): CandidateGraph {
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
  const trust = EVEN_SIZE / (EVEN_SIZE + size);
  const foundShare = (mixture.found + 2) / Math.min(distinct.source, distinct.target);
  const doubt = -Math.log(Math.max(CREDIBLE.leastFactor, Math.min(1, foundShare / CREDIBLE.share)));
  const edges = edgesWhere(candidates, (source, target) => !isForbidden?.(source, target));
  const logRatios = edges.scores.map((score, edge) => {
    const [source, target] = [edges.source[edge], edges.target[edge]];
    const ofJob = mixture.logRatio(original.source(source), original.target(target), score);
    // A lone pair has nothing to stand out from, so there its score says nothing.
    if (!isCalibrated) return (1 - 1 / size) * ofJob - doubt;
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
    return (1 - trust) * ofJob + trust * logRatio(calibration, score - calibration.crowdingShare * crowded);
  });
  return { sizes, source: edges.source, target: edges.target, logRatios, missed: mixture.missed };
}

function edgesWhere(
  { lists }: Candidates,
  keeps: (source: number, target: number) => boolean,
  most?: number,
): Edges {
  const [sources, targets, scores]: number[][] = [[], [], []];
  for (const [source, list] of lists.entries())
    for (const { document, score } of list.filter(({ document }) => keeps(source, document)).slice(0, most)) {
      sources.push(source);
      targets.push(document);
      scores.push(score);
    }
  return {
    source: Int32Array.from(sources),
    target: Int32Array.from(targets),
    scores: Float64Array.from(scores),
  };
}
