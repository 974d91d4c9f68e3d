import type { DenseMatrix } from '@isogloss/core';
import { transpose } from '@isogloss/linalg';
import { type ChoiceSet, type Coefficient, fitChoices } from './choice-model.js';
import { contestsOf, reverseMates } from './contests.js';
import { crowding, crowdsOf, type Hubness } from './hubness.js';
import { deviation, mean, quantiles } from './statistics.js';

const KNOT_QUANTILES = [0.1, 0.3, 0.5, 0.7];
const GRID_STEPS_PER_DEVIATION = 8;
const MATE_QUANTILES = Array.from({ length: 41 }, (_, step) => step / 40);

/**
 * The log of the likelihood ratio of mates to non-mates, as a rising broken line in
 * margin = score − crowdingShare · (the source's crowding + the target's).
 */
export type Calibration = {
  readonly crowdingShare: number;
  /** The margins at which the line bends. */
  readonly knots: readonly number[];
  /** Below the first knot, between the knots, and above the last. */
  readonly slopes: readonly number[];
  /** The value at the first knot. */
  readonly intercept: number;
  /** Evenly spaced quantiles of the mates' margins. */
  readonly mateMargins: readonly number[];
};

/** For scores that no known pairs have calibrated, in units of about the non-mates' deviation. */
export const UNCALIBRATED: Calibration = {
  crowdingShare: 0,
  knots: [0],
  slopes: [1, 1],
  intercept: 0,
  mateMargins: [],
};

export function logRatio({ knots, slopes, intercept }: Calibration, margin: number): number {
  let sum = intercept;
  for (let piece = 0; piece < slopes.length; piece++)
    sum += slopes[piece] * pieceLength(knots, piece, margin);
  return sum;
}

/** How far the way from the first knot to `margin` runs along one piece of the line. */
function pieceLength(knots: readonly number[], piece: number, margin: number): number {
  if (piece === 0) return Math.min(0, margin - knots[0]);
  return Math.max(0, Math.min(margin, knots[piece] ?? margin) - knots[piece - 1]);
}

interface Example {
  readonly score: number;
  readonly crowding: number;
  readonly isMate: boolean;
  readonly count: number;
}

/**
 * Logistic regression of mates against non-mates: first linear, for the share of crowding, then on the
 * broken line. `scores` is sources × targets, and `mates[i]` is source i's target, or −1.
 * `scale` is the slope expected beforehand: 1 for scores that `fitFusion` weighted. By default it is what
 * normal scores would have, the mates' lead over the variance.
 */
export function fitCalibration(
  scores: DenseMatrix,
  mates: Int32Array,
  hubness: Hubness,
  scale = normalSlope(scores, mates),
): Calibration {
  const examples = examplesOf(scores, mates, hubness);
  const ofMates = examples.filter(({ isMate }) => isMate);
  const slope: Coefficient = { centre: scale, precision: 2 / scale ** 2, least: scale / 20 };
  const [middle, usual] = [
    mean(ofMates.map(({ score }) => score)),
    mean(ofMates.map(({ crowding }) => crowding)),
  ];
  const [, ofScore, ofCrowding] = regress(
    examples,
    ({ score, crowding }) => [score - middle, usual - crowding],
    [slope, { ...slope, centre: scale / 2, least: 0 }],
  );
  const crowdingShare = hubness.strength === 0 ? 0 : Math.min(1, ofCrowding / ofScore);
  const marginOf = ({ score, crowding }: Example): number => score - crowdingShare * crowding;
  const knots = quantiles(ofMates.map(marginOf), KNOT_QUANTILES);
  const pieces = Array.from({ length: knots.length + 1 }, (_, piece) => piece);
  const [intercept, ...slopes] = regress(
    examples,
    (example) => pieces.map((piece) => pieceLength(knots, piece, marginOf(example))),
    pieces.map(() => slope),
  );
  return {
    crowdingShare,
    knots,
    slopes,
    intercept,
    mateMargins: quantiles(ofMates.map(marginOf), MATE_QUANTILES),
  };
}

function normalSlope({ values, columns }: DenseMatrix, mates: Int32Array): number {
  const ofMates = Array.from(mates).flatMap((target, source) =>
    target < 0 ? [] : [values[source * columns + target]],
  );
  const spread = deviation(values) || 1;
  return Math.min(3, Math.max(0.1, (mean(ofMates) - mean(values)) / spread)) / spread;
}

/** Each mate, and its rivals. Those are many, and close ones tell the same, so they are pooled on a fine grid. */
function examplesOf(scores: DenseMatrix, mates: Int32Array, hubness: Hubness): Example[] {
  const { penalties, crowdingOf } = crowdingAmong(scores, mates, hubness);
  const contests = contestsOf(scores, mates, penalties);
  const scoreOf = (source: number, target: number): number => scores.values[source * scores.columns + target];
  const ofRivals = contests.flatMap(({ query, documents }) =>
    documents.slice(1).map((target) => scoreOf(query, target)),
  );
  const step = deviation(ofRivals) / GRID_STEPS_PER_DEVIATION || 1;
  const cells = new Map<number, Cell>();
  for (const { query, documents, counts } of contests)
    for (let a = 1; a < documents.length; a++) {
      const score = scoreOf(query, documents[a]);
      addToCell(cells, step, score, crowdingOf(query, documents[a], score), counts[a]);
    }
  const ofMates = contests.map(({ query, documents: [mate] }) => ({
    score: scoreOf(query, mate),
    crowding: crowdingOf(query, mate),
    isMate: true,
    count: 1,
  }));
  const pooled = Array.from(cells.values(), ([count, score, crowding]) => ({
    score: score / count,
    crowding: crowding / count,
    isMate: false,
    count,
  }));
  return [...ofMates, ...pooled];
}

/** How many rivals fall in a cell of the grid, and the sums of their scores and of their crowding. */
type Cell = Float64Array;

function addToCell(
  cells: Map<number, Cell>,
  step: number,
  score: number,
  crowding: number,
  count: number,
): void {
  const key = Math.round(score / step) * 2 ** 20 + Math.round(crowding / step);
  const cell = cells.get(key) ?? new Float64Array(3);
  if (cell[0] === 0) cells.set(key, cell);
  cell[0] += count;
  cell[1] += count * score;
  cell[2] += count * crowding;
}

/** What is taken off each target's scores, and the crowding of both documents of a pair, whose score may be `own`. */
function crowdingAmong(
  scores: DenseMatrix,
  mates: Int32Array,
  hubness: Hubness,
): { penalties?: number[]; crowdingOf(source: number, target: number, own?: number): number } {
  if (hubness.strength === 0) return { crowdingOf: () => 0 };
  const owners = reverseMates(mates, scores.columns);
  const sources = crowdsOf(scores, hubness.neighbours, (source) => mates[source]);
  const targets = crowdsOf(transpose(scores), hubness.neighbours, (target) => owners[target]);
  return {
    penalties: targets.map((crowd) => hubness.strength * crowding(crowd, hubness)),
    crowdingOf: (source, target, own) =>
      crowding(sources[source], hubness, own) + crowding(targets[target], hubness, own),
  };
}

/** The intercept and the coefficients of the log likelihood ratio: the log odds less those of the sample. */
function regress(
  examples: readonly Example[],
  featuresOf: (example: Example) => number[],
  priors: readonly Coefficient[],
): Float64Array {
  const total = (isMate: boolean): number =>
    examples.reduce((sum, example) => sum + (example.isMate === isMate ? example.count : 0), 0);
  const sampleOdds = Math.log(total(true) / Math.max(1, total(false)));
  const [mateFirst, mateSecond] = [Float64Array.of(sampleOdds, 0), Float64Array.of(0, sampleOdds)];
  const width = priors.length + 1;
  const storage = new Float64Array(2 * width * examples.length);
  const sets = examples.map((example, e): ChoiceSet => {
    const features = storage.subarray(2 * width * e, 2 * width * (e + 1));
    const at = example.isMate ? 0 : width;
    features[at] = 1;
    features.set(featuresOf(example), at + 1);
    return { features, offsets: example.isMate ? mateFirst : mateSecond, count: example.count };
  });
  return fitChoices(sets, [{ centre: 0, precision: 1e-3, least: Number.NEGATIVE_INFINITY }, ...priors]);
}
