import { collectPairs, type Many, type PairInput } from '../inputs/documents.js';
import { checkKeys } from '../inputs/option-keys.js';
import { abortable } from '../inputs/run-options.js';
import { fitScorer, settingOf, TRAIN_KEYS, type TrainOptions } from '../model/training/train.js';
import { adoptEncoder, readsVectors, VectorSupply } from '../model/vector-supply.js';
import { type Model, modelOf } from './model.js';

/** Learns a model from pairs of documents that go together. */
export async function train(pairs: Many<PairInput>, options: TrainOptions): Promise<Model> {
  checkKeys('train', options, TRAIN_KEYS);
  const { method, setting } = settingOf(options);
  return abortable(setting.context, options.signal, async (context) => {
    const given = await collectPairs(pairs);
    const dev = options.dev && (await collectPairs(options.dev));
    const adopted = await adoptEncoder({ ...setting, context }, method.signals);
    const supply = await VectorSupply.open(adopted, method.signals);
    const plan = { method, setting: adopted, dictionary: options.dictionary };
    const scorer = fitScorer(await supply.pairs(given), dev && (await supply.pairs(dev)), plan);
    const hadVectors =
      adopted.encoder !== undefined || given.some(({ source }) => source.vector !== undefined);
    if (hadVectors && readsVectors(method.signals) && !readsVectors(scorer.choices))
      context.note('The vectors are ignored: they earned no weight, so the model needs none.');
    return modelOf(scorer);
  });
}
