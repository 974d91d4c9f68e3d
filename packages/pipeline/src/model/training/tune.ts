import { type Calibration, fitCalibration, fitFusion, type Hubness, NO_HUBNESS } from '@isogloss/alignment';
import { type DenseMatrix, IsoglossError } from '@isogloss/core';
import { weightedSum } from '@isogloss/linalg';

/** Tuning holds a dev × dev matrix for each channel, and every search embeds the dev documents. */
export const MOST_DEV_PAIRS = 1000;

export interface Tuning {
  readonly weights: Float64Array;
  readonly hubness: Hubness;
  readonly calibration: Calibration;
}

/** Weights, hubness and probabilities, from each channel's scores of documents that it was not fitted on. */
export function tune(scores: readonly DenseMatrix[], mates: Int32Array, correctHubs: boolean): Tuning {
  // A method with one channel and no correction keeps its own score, such as a cosine.
  if (scores.length === 1 && !correctHubs) {
    return {
      weights: Float64Array.of(1),
      hubness: NO_HUBNESS,
      calibration: fitCalibration(scores[0], mates, NO_HUBNESS),
    };
  }
  const { weights, hubness } = fitFusion(scores, mates, { hubness: correctHubs });
  if (!weights.some((weight) => weight > 0)) {
    throw new IsoglossError(
      'numeric',
      'No signal scores the dev pairs above other pairings of the same documents.',
      {
        remedy:
          'Check that each source really goes with its target, and that the texts are not empty or all alike.',
      },
    );
  }
  const fused = weightedSum(weights, scores);
  return { weights, hubness, calibration: fitCalibration(fused, mates, hubness, 1) };
}
