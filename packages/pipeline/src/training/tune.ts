import { type Calibration, fitCalibration, fitFusion, type Hubness, weightedSum } from '@isogloss/alignment';
import { type DenseMatrix, IsoglossError } from '@isogloss/core';

/** Tuning holds a dev × dev matrix for each channel, and every search embeds the dev documents. */
export const MOST_DEV_PAIRS = 1000;

export interface Tuning {
  readonly weights: Float64Array;
  readonly hubness: Hubness;
  readonly calibration: Calibration;
  /** sources × targets, under those weights. */
  readonly fused: DenseMatrix;
}

/** Weights, hubness and probabilities, from each channel's scores of documents that it was not fitted on. */
export function tune(scores: readonly DenseMatrix[], mates: Int32Array, correctHubs: boolean): Tuning {
  const fusion = fitFusion(scores, mates, { hubness: correctHubs });
  if (!fusion.weights.some((weight) => weight > 0)) {
    throw new IsoglossError(
      'numeric',
      'No signal scores the dev pairs above other pairings of the same documents.',
      {
        remedy:
          'Check that each source really goes with its target, and that the texts are not empty or all alike.',
      },
    );
  }
  // A method with one channel keeps its own score, such as a cosine. Only the calibration needs the scale.
  const scale = scores.length === 1 ? fusion.weights[0] : 1;
  const weights = fusion.weights.map((weight) => weight / scale);
  const hubness = { ...fusion.hubness, floor: fusion.hubness.floor / scale };
  const fused = weightedSum(weights, (c) => scores[c]);
  return { weights, hubness, calibration: fitCalibration(fused, mates, hubness, scale), fused };
}
