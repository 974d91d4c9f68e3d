import type { Document, Sides } from '@isogloss/core';
import { inContentOrder, sidesOf } from '../inputs.js';
import { allRows } from '../model/known-pairs.js';
import { Scorer } from '../model/scorer.js';
import { batchesOf, channelScores, fitSignals, withWeights } from './fit-signals.js';
import { MOST_DEV_PAIRS, tune } from './tune.js';

const LEAST_PAIRS = 30;

/**
 * A model that has also learnt from reviewed pairs. Its own training pairs are gone, so its signals stay,
 * and the method's signals are fitted once more on two thirds of the new pairs. Old and new are then weighed
 * on the other third, together with the model's own dev pairs.
 */
export function adapt(scorer: Scorer, accepted: readonly Sides<Document>[]): Scorer {
  const { data, setting } = scorer;
  if (accepted.length < LEAST_PAIRS || !data.method.hubness || data.devPairs === 0) return scorer;
  const ordered = inContentOrder(accepted, setting.context.seed);
  const heldOut = ordered.splice(0, Math.min(MOST_DEV_PAIRS, Math.floor(ordered.length / 3)));
  const reviewed = new Set(accepted.map(({ source }) => source.text));
  const own = data.references.source.map((source, row) => ({ source, target: data.references.target[row] }));
  const references = sidesOf(
    [...heldOut, ...own.filter(({ source }) => !reviewed.has(source.text))].slice(0, MOST_DEV_PAIRS),
  );
  const dev = batchesOf(references, setting);
  const signals = [
    ...data.signals,
    ...fitSignals(data.method.signals, { pairs: batchesOf(sidesOf(ordered), setting), dev }, setting),
  ];
  const devPairs = references.source.length;
  const { weights, hubness, calibration } = tune(
    channelScores(signals, dev, setting),
    allRows(devPairs),
    true,
  );
  return new Scorer(
    { ...data, signals: withWeights(signals, weights), hubness, calibration, references, devPairs },
    setting,
  );
}
