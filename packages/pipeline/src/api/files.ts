import { readStored, writeStored } from '@isogloss/formats';
import { checkKeys, RUN_KEYS } from '../inputs/option-keys.js';
import type { EncoderOptions, RunOptions } from '../inputs/run-options.js';
import { MODEL_FORMAT, stateOf } from '../model/storage.js';
import { withDefaults } from '../runtime/runtime.js';
import { type CollectionIndex, INDEX_FORMAT, restoreIndex } from '../search/collection-index.js';
import { type Model, restoreModel, scorerOf } from './model.js';

/** Writes the file whole or not at all. */
export async function saveModel(model: Model, path: string): Promise<void> {
  await writeStored(path, { ...MODEL_FORMAT, state: stateOf(scorerOf(model)) });
}

/** A model holds no code, and loading imports none: a third-party plugin that it names must be in the registry. */
export async function loadModel(path: string, options: RunOptions & EncoderOptions = {}): Promise<Model> {
  checkKeys('loadModel', options, { ...RUN_KEYS, encoder: true });
  return restoreModel((await readStored(path, MODEL_FORMAT)).state, withDefaults(options));
}

export async function saveIndex(index: CollectionIndex, path: string): Promise<void> {
  await writeStored(path, { ...INDEX_FORMAT, state: index });
}

export async function loadIndex(path: string): Promise<CollectionIndex> {
  return restoreIndex((await readStored(path, INDEX_FORMAT)).state);
}
