import type { Choice } from '@isogloss/core';
import type { FlagSet } from './options.js';
import { parseChoice, repeated } from './parse-values.js';

export interface DictionaryFlags {
  readonly dictionary?: string[];
  readonly dictionaryFormat?: Choice;
  readonly reverseDictionary?: boolean;
}

export const dictionaryFlags: FlagSet = (command) =>
  void command
    .option(
      '--dictionary <file>',
      'a word list or translation table, source language first; may be repeated, as for both directions',
      repeated,
    )
    .option('--reverse-dictionary', 'it has the target language first')
    .option('--dictionary-format <name>', 'its format, where that cannot be told from the file', parseChoice);
