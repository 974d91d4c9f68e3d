import type { Channel, DenseMatrix } from '@isogloss/core';
import { weightedSum } from '@isogloss/linalg';
import { type Fusion, fitFusion } from './fusion.js';
import { NO_HUBNESS, neighboursFor } from './hubness.js';
import { rowView } from './scoring.js';
import { mean, quantiles } from './statistics.js';

/** The cosine of two unrelated documents varies by about this much. */
const USUAL_DEVIATION = 0.02;
const PRIOR_SCORES = 4;
const SHARE_OF_COMPARING_CHANNELS = 0.3;

/**
 * Weights with no known pairs: every channel counts alike in units of its spread over non-mates. Comparing
 * channels, such as length, can rule a pair out but hardly in, and count for less.
 */
export function inferFusion(scores: readonly DenseMatrix[], channels: readonly Channel[]): Fusion {
  const weights = Float64Array.from(
    scores,
    (matrix, c) => (channels[c].compare === undefined ? 1 : SHARE_OF_COMPARING_CHANNELS) / unitOf(matrix),
  );
  const smaller = Math.min(scores[0].rows, scores[0].columns);
  const hubness =
    smaller < 4
      ? NO_HUBNESS
      : { neighbours: neighboursFor(smaller), strength: 0.5, floor: -Number.MAX_VALUE };
  const spread = spreadOf(weightedSum(weights, scores), 1);
  return { weights: weights.map((weight) => weight / spread), hubness };
}

/**
 * Weights from guessed pairs. The guesses favour the channels that made them, so weights fitted to them
 * would never let a new channel take over. Even weights are therefore added, in equal measure.
 */
export function refineFusion(scores: readonly DenseMatrix[], guessedMates: Int32Array): Fusion {
  const fitted = fitFusion(scores, guessedMates, { hubness: true });
  const even = scores.map((matrix) => 1 / unitOf(matrix));
  const [ofFitted, ofEven] = [fitted.weights, even].map((weights) =>
    spreadOf(weightedSum(weights, scores), 1),
  );
  return {
    weights: fitted.weights.map((weight, c) => weight / ofFitted + even[c] / ofEven),
    hubness: { ...fitted.hubness, floor: -Number.MAX_VALUE },
  };
}

/**
 * A channel's spread, or a tenth of what its best scores reach. Shared numbers score 0 nearly always and 1 by
 * mere chance; by their spread alone, one such match would outweigh all else.
 */
function unitOf(matrix: DenseMatrix): number {
  const best = Array.from({ length: matrix.rows }, (_, row) =>
    rowView(matrix, row).reduce((a, b) => Math.max(a, b)),
  );
  const [reach] = quantiles(best, [0.97]);
  return Math.max(spreadOf(matrix, USUAL_DEVIATION), (reach - mean(matrix.values)) / 10);
}

/** The deviation of all but each row's best score, drawn towards `usual` when there are few. */
function spreadOf(matrix: DenseMatrix, usual: number): number {
  let [sum, squares] = [0, 0];
  for (let row = 0; row < matrix.rows; row++) {
    let best = Number.NEGATIVE_INFINITY;
    for (const score of rowView(matrix, row)) {
      sum += score;
      squares += score * score;
      best = Math.max(best, score);
    }
    sum -= best;
    squares -= best * best;
  }
  const count = matrix.rows * (matrix.columns - 1);
  const scatter = Math.max(0, squares - sum ** 2 / Math.max(1, count));
  // Without the floor, a channel that is nearly always 0 would decide a pair by one chance match.
  return Math.max(usual / 2, Math.sqrt((scatter + PRIOR_SCORES * usual ** 2) / (count + PRIOR_SCORES)));
}
