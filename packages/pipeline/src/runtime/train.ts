import type { Many, PairInput } from '../inputs.js';
import type { Model } from '../model/model.js';
import { checkKeys } from '../option-keys.js';
import { TRAIN_KEYS, type TrainOptions, trainModel } from '../training/train.js';
import { withDefaults } from './runtime.js';

/** Learns a model from pairs of documents that go together. */
export async function train(pairs: Many<PairInput>, options: TrainOptions): Promise<Model> {
  checkKeys('train', options, TRAIN_KEYS);
  return trainModel(pairs, withDefaults(options));
}
