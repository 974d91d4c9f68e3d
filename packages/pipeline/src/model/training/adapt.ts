import type { Document, Sides } from '@isogloss/core';
import { inContentOrder, sidesOf } from '../../inputs/documents.js';
import type { ModelSignal } from '../embedder.js';
import { Scorer } from '../scorer.js';
import { batchesOf } from './batches.js';
import { fitAgain } from './fit-signals.js';

const LEAST_PAIRS = 30;

/**
 * A model that has also learnt from reviewed pairs. Its own training pairs are gone, so each signal is fitted
 * once more on the new pairs alone, and old and new share its weight as the square roots of their numbers of
 * pairs. Scores keep their scale, and so the calibration holds.
 */
export function adapt(scorer: Scorer, accepted: readonly Sides<Document>[]): Scorer {
  const { data, setting } = scorer;
  if (accepted.length < LEAST_PAIRS || !data.method.refit) return scorer;
  const pairs = batchesOf(sidesOf(inContentOrder(accepted, setting.context.seed)), setting);
  const training = { pairs, dev: batchesOf(sidesOf([]), setting) };
  const share = Math.min(0.5, 1 / (1 + Math.sqrt(data.trainingPairs / accepted.length)));
  const signals = fitAgain(data.signals, training, setting).flatMap((again, s) => {
    const signal = data.signals[s];
    return again === undefined ? [signal] : [scaled(signal, 1 - share), scaled(again, share)];
  });
  return new Scorer({ ...data, signals }, setting);
}

function scaled(signal: ModelSignal, factor: number): ModelSignal {
  return { ...signal, weights: signal.weights.map((weight) => factor * weight) };
}
