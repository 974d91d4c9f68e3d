import { bothSides, otherSide, type Sides } from '@isogloss/core';
import { type Calibration, logRatio } from './calibration.js';
import { type LazyCandidates, sizesOf } from './candidates.js';
import { type Edges, edgesWhere, gather, mapEdges } from './edges.js';
import { crowding, type Hubness } from './hubness.js';
import type { CandidateGraph } from './marginals.js';
import { MOST_WEIGHT, priorOf } from './mates.js';
import { fitMixture } from './mixture.js';
import { mean } from './statistics.js';

/** The mixture is fitted on each source's best few candidates, and then applied to all. */
const FITTED_CANDIDATES = 6;
/** The mean of two log ratios is below the log of their mean, which would hide faint mates. Chosen on captions and speeches. */
const AVERAGING_LOSS = 0.15;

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
  const { calibration, calibratedOn, allPaired, isForbidden, originals } = knowledge;
  const sizes = sizesOf(candidates);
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
  const size = Math.sqrt(distinct.source * distinct.target);
  const edges = edgesWhere(candidates, (source, target) => !isForbidden?.(source, target));
  const ofOriginals = originals === undefined ? edges : betweenOriginals(edges, originals);
  const ofJob = mapEdges(ofOriginals, mixture.logRatio);
  const logRatios =
    calibration.mateMargins.length > 0
      ? blend(ofJob, calibratedRatios(edges, candidates, knowledge), edges, size)
      : // A lone pair has nothing to stand out from, so there its score says nothing.
        ofJob.map((ratio) => (1 - 1 / size) * ratio);
  return {
    sizes,
    source: edges.source,
    target: edges.target,
    logRatios,
    missed: mixture.missedBy(ofOriginals),
  };
}

function betweenOriginals(edges: Edges, originals: Sides<ArrayLike<number>>): Edges {
  const ends = bothSides((side) =>
    gather(Int32Array.from(originals[side]), edges[side], edges[side].slice()),
  );
  return { ...ends, scores: edges.scores };
}

function calibratedRatios(
  edges: Edges,
  candidates: LazyCandidates,
  { calibration, hubness }: Knowledge,
): Float64Array {
  const crowdingOf = bothSides((side) => {
    const [{ crowds }, { inBackground }] = [candidates[side], candidates[otherSide(side)]];
    const usual = Float64Array.from(crowds, (crowd) => crowding(crowd, hubness));
    return (document: number, partner: number, score: number): number =>
      partner < inBackground ? crowding(crowds[document], hubness, score) : usual[document];
  });
  return mapEdges(edges, (source, target, score) => {
    const crowded = crowdingOf.source(source, target, score) + crowdingOf.target(target, source, score);
    return logRatio(calibration, score - calibration.crowdingShare * crowded);
  });
}

/**
 * The weighted mean of the job's log ratios and the model's. A model may rate all of a job's pairs too high, as after a
 * refit, and the estimate of the number of mates would then run away. So its mean lead over the job's ratios is taken
 * off, as far as the job is trusted.
 */
function blend(ofJob: Float64Array, ofModel: Float64Array, { source }: Edges, size: number): Float64Array {
  const trust = MOST_WEIGHT / (MOST_WEIGHT + size);
  let [lead, count] = [0, 0];
  for (let edge = 0; edge < source.length; edge++) {
    if (source[edge] === source[edge - FITTED_CANDIDATES / 2]) continue;
    lead += ofModel[edge] - ofJob[edge];
    count++;
  }
  const bias = ((1 - trust) * lead) / Math.max(1, count);
  // A large job's own estimate is hardly averaged with anything, and so loses nothing.
  const loss = AVERAGING_LOSS * Math.min(1, 4 * trust);
  return ofJob.map((ratio, edge) => ratio + trust * (ofModel[edge] - ratio - bias) + loss);
}
