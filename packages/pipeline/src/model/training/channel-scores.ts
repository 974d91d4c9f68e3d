import { scoreAll } from '@isogloss/alignment';
import { type Batch, bothSides, type DenseMatrix, type Sides } from '@isogloss/core';
import { Embedder, type ModelSignal, type Setting } from '../embedder.js';

/** sources × targets, for each channel of a signal. */
export function channelScores(signal: ModelSignal, batches: Sides<Batch>, setting: Setting): DenseMatrix[] {
  const embedder = new Embedder([signal], setting);
  const { source, target } = bothSides((side) => embedder.embedBatch(batches[side], side).vectors);
  return embedder.channels.map((channel, c) =>
    scoreAll([channel], [source[c]], [target[c]], 'source', setting.context),
  );
}
