import { parseState } from '@isogloss/core';
import { readStored, writeStored } from '@isogloss/formats';
import { checkKeys, RUN_KEYS } from '../../inputs/option-keys.js';
import type { RunOptions } from '../../inputs/run-options.js';
import { withDefaults } from '../../runtime/runtime.js';
import { savedClassifierSchema, stateOf, type TextClassifier, textClassifier } from './text-classifier.js';

const CLASSIFIER_FORMAT = { type: 'classifier', version: 1 } as const;

/** Writes the file whole or not at all. */
export async function saveClassifier(classifier: TextClassifier, path: string): Promise<void> {
  await writeStored(path, { ...CLASSIFIER_FORMAT, state: stateOf(classifier) });
}

/** The file holds no code: a third-party plugin that it names must be in the registry. */
export async function loadClassifier(path: string, options: RunOptions = {}): Promise<TextClassifier> {
  checkKeys('loadClassifier', options, RUN_KEYS);
  const { state } = await readStored(path, CLASSIFIER_FORMAT);
  return textClassifier(parseState(savedClassifierSchema, state), withDefaults(options));
}
