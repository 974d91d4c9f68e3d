import { graphOf } from './assign.js';
import type { Calibration } from './calibration.js';
import { type Candidates, marginsOf, sizesOf } from './candidates.js';
import type { Hubness } from './hubness.js';
import { matchProbabilities } from './marginals.js';
import { weightedQuantiles } from './statistics.js';

const CROWDING_SHARE = 0.5;
/** How many of each source's best margins the tail is fitted on. */
const TAIL_DEPTH = 4;
/** The shape of the generalised Pareto tail. Unrelated documents share rare names, so it is a little heavy. */
const TAIL_SHAPE = 0.08;
/** A pool of a few documents says little, so it is joined by this many margins of the usual size. */
const PRIOR_MARGINS = 3;
/** Where nearly all margins are 0, one chance match must not pass for a mate. */
const LEAST_SCALE = 0.5;
/**
 * Mates are taken to lie at least this far, in surprise, beyond a document's best non-mate: well beyond while
 * the gaps leave it in doubt that there are any, and hardly once they do not.
 */
const DOUBTFUL = { gapRatio: 1.2, lead: 3 };
const EVIDENT = { gapRatio: 1.5, lead: 0.5 };
const LEAST_SPREAD = 2;
const FIRST_SPREAD = 4;
const ROUNDS = 4;
const SURPRISE_STEPS = Array.from({ length: 24 }, (_, step) => 1.5 * step);

/** Non-mates pass `start` at the rate e^−`surprise`, and fall off beyond it on this scale. */
interface Tail {
  readonly start: number;
  readonly surprise: number;
  readonly scale: number;
}

/** Where mates lie, in surprise: −log of the chance that a non-mate scores as high. */
interface Mates {
  readonly centre: number;
  readonly spread: number;
}

/**
 * A calibration with no known pairs. A document has one mate at most, so its runners-up show how high
 * non-mates reach; mates are what stands out beyond that tail. Only mates that do stand out are counted,
 * since faint ones cannot be told from none. Scores must be in units of about the non-mates' deviation.
 */
export function inferCalibration(candidates: Candidates, hubness: Hubness, allPaired: boolean): Calibration {
  const margins = marginsOf(candidates, hubness, hubness.strength === 0 ? 0 : CROWDING_SHARE);
  const sorted = margins.map((list) => list.toSorted((a, b) => b - a));
  const tail = fitTail(sorted, margins.length, candidates.target.crowds.length);
  const sizes = sizesOf(candidates);
  const surprises = margins.flat().map((margin) => surpriseOf(tail, margin));
  const leastCentre = Math.log(Math.max(sizes.source, sizes.target)) + leastLead(sorted);
  let mates: Mates = { centre: leastCentre + 2, spread: FIRST_SPREAD };
  for (let round = 0; round < ROUNDS; round++) {
    const { graph } = graphOf(candidates, { hubness, calibration: calibrationOf(tail, mates, hubness) });
    const chances = matchProbabilities(graph, allPaired);
    // Quantiles, since the surest mates lie very far out and a few wrong ones very low. Only the lower half
    // decides anything, so only it sets the spread.
    const [low, median] = weightedQuantiles(surprises, chances, [0.16, 0.5]);
    if (median === undefined) break;
    mates = { centre: Math.max(leastCentre, median), spread: Math.max(LEAST_SPREAD, median - low) };
  }
  return calibrationOf(tail, mates, hubness);
}

/** In an exponential tail, the gap below the best score is on average twice the next gap. Mates widen it. */
function leastLead(sorted: readonly number[][]): number {
  const gaps = (rank: number): number =>
    sorted.reduce((sum, list) => sum + (list.length > 2 ? list[rank] - list[rank + 1] : 0), 0);
  const gapRatio = gaps(0) / (2 * gaps(1) + PRIOR_MARGINS);
  const evidence = Math.min(
    1,
    Math.max(0, (gapRatio - DOUBTFUL.gapRatio) / (EVIDENT.gapRatio - DOUBTFUL.gapRatio)),
  );
  return DOUBTFUL.lead + evidence * (EVIDENT.lead - DOUBTFUL.lead);
}

/** Peaks over a threshold. A source's best margin may be its mate's, so it counts as censored at the second best. */
function fitTail(sorted: readonly number[][], sources: number, targets: number): Tail {
  const runnersUp = sorted.flatMap((list) => list.slice(1)).sort((a, b) => b - a);
  const count = Math.min(TAIL_DEPTH * sources, Math.floor(runnersUp.length / 2));
  const start = runnersUp[count] ?? 1;
  const observed = [...runnersUp.slice(0, count), ...new Array<number>(PRIOR_MARGINS).fill(start + 1)];
  const censored = sorted.flatMap((list) => (list[1] > start ? [list[1]] : []));
  const all = observed.concat(censored);
  let scale = 1;
  // At the right scale, the surprises beyond the start are exponential with mean 1.
  for (let step = 0; step < 10; step++) {
    const tail = { start, surprise: 0, scale };
    scale *= all.reduce((sum, margin) => sum + surpriseOf(tail, margin), 0) / observed.length;
  }
  return {
    start,
    scale: Math.max(LEAST_SCALE, scale),
    surprise: Math.log((sources * targets + 1) / (count + censored.length + 1)),
  };
}

function surpriseOf({ start, surprise, scale }: Tail, margin: number): number {
  const excess = (margin - start) / scale;
  return surprise + (excess < 0 ? excess : Math.log1p(TAIL_SHAPE * excess) / TAIL_SHAPE);
}

function marginAt({ start, surprise, scale }: Tail, wanted: number): number {
  const beyond = wanted - surprise;
  return start + scale * (beyond < 0 ? beyond : Math.expm1(TAIL_SHAPE * beyond) / TAIL_SHAPE);
}

/** Non-mates' surprise has density e^−t. The mates' is normal below its centre, and taken as level above it. */
function calibrationOf(tail: Tail, { centre, spread }: Mates, hubness: Hubness): Calibration {
  const knots = SURPRISE_STEPS.map((surprise) => marginAt(tail, surprise));
  const values = SURPRISE_STEPS.map(
    (t) => t - Math.min(0, t - centre) ** 2 / (2 * spread ** 2) - Math.log(spread * Math.sqrt(2 * Math.PI)),
  );
  const between = knots.slice(1).map((knot, k) => (values[k + 1] - values[k]) / (knot - knots[k]));
  return {
    crowdingShare: hubness.strength === 0 ? 0 : CROWDING_SHARE,
    knots,
    slopes: [between[0], ...between, between[between.length - 1]],
    intercept: values[0],
    // Logistic quantiles, which are close to the normal's.
    mateMargins: Array.from({ length: 41 }, (_, step) =>
      marginAt(tail, centre + 0.55 * spread * Math.log((step + 0.25) / (40.25 - step))),
    ),
  };
}
