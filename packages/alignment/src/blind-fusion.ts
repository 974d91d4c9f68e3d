import type { Channel, DenseMatrix } from '@isogloss/core';
import { weightedSum } from '@isogloss/linalg';
import { type Fusion, fitFusion } from './fusion.js';
import { CSLS, neighboursFor } from './hubness.js';
import { withPretrainedShare } from './pretrained-share.js';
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
  const hubness = { ...CSLS, neighbours: neighboursFor(smaller) };
  const spread = spreadOf(weightedSum(weights, scores), 1);
  const even = weights.map((weight) => weight / spread);
  return { weights: withPretrainedShare(even, scores, channels), hubness };
}

/**
 * Weights from guessed pairs. The guesses favour the channels that made them, so weights fitted to them
 * would never let a new channel take over. Even weights are therefore added, in equal measure.
 */
export function refineFusion(
  scores: readonly DenseMatrix[],
  guessedMates: Int32Array,
  channels: readonly Channel[] = [],
): Fusion {
  const fitted = fitFusion(scores, guessedMates, { hubness: true });
  const even = scores.map((matrix) => 1 / unitOf(matrix));
  const [ofFitted, ofEven] = [fitted.weights, even].map((weights) =>
    spreadOf(weightedSum(weights, scores), 1),
  );
  const blend = fitted.weights.map((weight, c) => weight / ofFitted + even[c] / ofEven);
  return {
    weights: withPretrainedShare(blend, scores, channels),
    hubness: { ...fitted.hubness, floor: CSLS.floor },
  };
}

/**
 * A channel's spread, or a tenth of what its best scores reach. Shared numbers score 0 nearly always and 1 by
 * mere chance; by their spread alone, one such match would outweigh all else.
 */
function unitOf(matrix: DenseMatrix): number {
  const [reach] = quantiles(rowMaxima(matrix), [0.97]);
  return Math.max(spreadOf(matrix, USUAL_DEVIATION), (reach - mean(matrix.values)) / 10);
}

/** The deviation of all but each row's best score, drawn towards `usual` when there are few. */
function spreadOf(matrix: DenseMatrix, usual: number): number {
  const { values } = matrix;
  let [sum, squares] = [0, 0];
  for (let at = 0; at < values.length; at++) {
    sum += values[at];
    squares += values[at] * values[at];
  }
  for (const best of rowMaxima(matrix)) {
    sum -= best;
    squares -= best * best;
  }
  const count = matrix.rows * (matrix.columns - 1);
  const scatter = Math.max(0, squares - sum ** 2 / Math.max(1, count));
  // Without the floor, a channel that is nearly always 0 would decide a pair by one chance match.
  return Math.max(usual / 2, Math.sqrt((scatter + PRIOR_SCORES * usual ** 2) / (count + PRIOR_SCORES)));
}

function rowMaxima({ rows, columns, values }: DenseMatrix): Float64Array {
  return Float64Array.from({ length: rows }, (_, row) => {
    let best = Number.NEGATIVE_INFINITY;
    for (let at = row * columns; at < (row + 1) * columns; at++) if (values[at] > best) best = values[at];
    return best;
  });
}
