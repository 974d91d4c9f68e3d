import { scoreAll } from '@isogloss/alignment';
import { type Batch, bothSides, type DenseMatrix, type Sides } from '@isogloss/core';
import { Encoder, type ModelSignal, type Setting } from '../encoder.js';

/** sources × targets, for each channel of a signal. */
export function channelScores(signal: ModelSignal, batches: Sides<Batch>, setting: Setting): DenseMatrix[] {
  const encoder = new Encoder([signal], setting);
  const { source, target } = bothSides((side) => encoder.embedBatch(batches[side], side).vectors);
  return encoder.channels.map((channel, c) =>
    scoreAll([channel], [source[c]], [target[c]], 'source', setting.context),
  );
}
