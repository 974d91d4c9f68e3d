import type { Many, PairInput } from '../inputs.js';
import type { Model } from '../model/model.js';
import { type TrainOptions, trainModel } from '../training/train.js';
import { withDefaults } from './runtime.js';

/** Learns a model from pairs of documents that go together. */
export function train(pairs: Many<PairInput>, options: TrainOptions): Promise<Model> {
  return trainModel(pairs, withDefaults(options));
}
