import { scoreAll } from '@isogloss/alignment';
import {
  type Batch,
  bothSides,
  type DenseMatrix,
  type Document,
  type ResolvedChoice,
  type Sides,
  type Training,
} from '@isogloss/core';
import { batchOf, Encoder, type ModelSignal, type Setting } from '../model/encoder.js';

export function batchesOf(documents: Sides<readonly Document[]>, setting: Setting): Sides<Batch> {
  return bothSides((side) => batchOf(documents[side], side, setting));
}

/** The signals that find something to work on, with every weight 1. */
export function fitSignals(
  choices: readonly ResolvedChoice[],
  training: Training,
  { registry, context }: Setting,
): ModelSignal[] {
  const signals = choices.map((choice) => registry.create('signal', choice));
  return signals.flatMap((signal, s) => {
    context.progress('Fitting signals', s, signals.length);
    const fitted = signal.fit(training, context);
    context.progress('Fitting signals', s + 1, signals.length);
    return fitted === undefined
      ? []
      : [{ choice: choices[s], fitted, weights: fitted.channels.map(() => 1) }];
  });
}

/** sources × targets, for every channel of every signal. One signal's vectors are held at a time. */
export function channelScores(
  signals: readonly ModelSignal[],
  batches: Sides<Batch>,
  setting: Setting,
): DenseMatrix[] {
  return signals.flatMap((signal) => {
    const encoder = new Encoder([{ ...signal, weights: signal.weights.map(() => 1) }], setting);
    const { source, target } = bothSides((side) => encoder.embedBatch(batches[side], side).vectors);
    return encoder.channels.map((channel, c) =>
      scoreAll([channel], [source[c]], [target[c]], 'source', setting.context),
    );
  });
}

/** Deals out one list of weights, channel after channel. */
export function withWeights(signals: readonly ModelSignal[], weights: Iterable<number>): ModelSignal[] {
  const remaining = [...weights];
  return signals.map((signal) => ({ ...signal, weights: remaining.splice(0, signal.weights.length) }));
}

/** The same signal fitted on other pairs, with its weights by channel name. Undefined if it finds nothing there. */
export function fitAgain(
  { choice, fitted, weights }: ModelSignal,
  training: Training,
  { registry, context }: Setting,
): ModelSignal | undefined {
  const again = registry.create('signal', choice).fit(training, { ...context, note: () => {} });
  const weightOf = (name: string): number =>
    weights[fitted.channels.findIndex((channel) => channel.name === name)] ?? 0;
  return again && { choice, fitted: again, weights: again.channels.map(({ name }) => weightOf(name)) };
}
