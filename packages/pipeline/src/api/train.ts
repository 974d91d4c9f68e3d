import type { Many, PairInput } from '../inputs/documents.js';
import { checkKeys } from '../inputs/option-keys.js';
import { TRAIN_KEYS, type TrainOptions, trainModel } from '../model/training/train.js';
import type { Model } from './model.js';

/** Learns a model from pairs of documents that go together. */
export async function train(pairs: Many<PairInput>, options: TrainOptions): Promise<Model> {
  checkKeys('train', options, TRAIN_KEYS);
  return trainModel(pairs, options);
}
