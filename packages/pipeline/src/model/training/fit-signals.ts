import type { Batch, Channel, DenseMatrix, ResolvedChoice, Sides, Training } from '@isogloss/core';
import type { ModelSignal, Setting } from '../embedder.js';
import { fitEach } from './fit-task.js';

/** The signals that find something to work on, with every weight 1, and each channel's scores of `scored`. */
export function fitSignals(
  choices: readonly ResolvedChoice[],
  training: Training,
  setting: Setting,
  scored?: Sides<Batch>,
): { signals: ModelSignal[]; scores: DenseMatrix[] } {
  const fits = fitEach(choices, training, setting, scored).flatMap((fit) => fit ?? []);
  return { signals: fits.map(({ signal }) => signal), scores: fits.flatMap(({ scores }) => scores) };
}

/** Deals out one list of weights, channel after channel. */
export function withWeights(signals: readonly ModelSignal[], weights: Iterable<number>): ModelSignal[] {
  const remaining = [...weights];
  return signals.map((signal) => ({ ...signal, weights: remaining.splice(0, signal.weights.length) }));
}

/** The same signals fitted on other pairs, with their weights by channel name. Undefined for one that finds nothing. */
export function fitAgain(
  signals: readonly ModelSignal[],
  training: Training,
  setting: Setting,
): (ModelSignal | undefined)[] {
  const quiet = { ...setting, context: { ...setting.context, note: () => {} } };
  const choices = signals.map(({ choice }) => choice);
  return fitEach(choices, training, quiet).map((fit, s) => {
    const { fitted, weights } = signals[s];
    const weightOf = ({ name }: Channel): number =>
      weights[fitted.channels.findIndex((channel) => channel.name === name)] ?? 0;
    return fit && { ...fit.signal, weights: fit.signal.fitted.channels.map(weightOf) };
  });
}
