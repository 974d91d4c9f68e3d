import { collectPairs, type Many, type PairInput } from '../inputs/documents.js';
import { checkKeys } from '../inputs/option-keys.js';
import { abortable } from '../inputs/run-options.js';
import { fitScorer, settingOf, TRAIN_KEYS, type TrainOptions } from '../model/training/train.js';
import { type Model, modelOf } from './model.js';

/** Learns a model from pairs of documents that go together. */
export async function train(pairs: Many<PairInput>, options: TrainOptions): Promise<Model> {
  checkKeys('train', options, TRAIN_KEYS);
  const { method, setting } = settingOf(options);
  return abortable(setting.context, options.signal, async (context) => {
    const plan = { method, setting: { ...setting, context }, dictionary: options.dictionary };
    return modelOf(
      fitScorer(await collectPairs(pairs), options.dev && (await collectPairs(options.dev)), plan),
    );
  });
}
