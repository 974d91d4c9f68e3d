import {
  bothSides,
  type Choice,
  type Dictionary,
  type PhraseTable,
  type Sides,
  type Table,
} from '@isogloss/core';
import { createBatch } from '@isogloss/corpus';
import {
  alignWords,
  buildPhraseTable,
  type LearnDictionaryOptions,
  learnDictionary,
} from '@isogloss/lexicon';
import { collectPairs, inContentOrder, type Many, type PairInput, sidesOf } from '../../inputs/documents.js';
import { checkKeys, type Keys, RUN_KEYS } from '../../inputs/option-keys.js';
import type { RunOptions } from '../../inputs/run-options.js';
import { withDefaults } from '../../runtime/runtime.js';
import { languagesOf, tokensOf, usableSentences } from './sentence-pairs.js';

export interface PhraseOptions extends RunOptions {
  /** Language tags, such as `{ source: 'fr', target: 'en' }`. */
  readonly languages: Sides<string>;
}

const PHRASE_KEYS: Keys<PhraseOptions> = { languages: true, ...RUN_KEYS };

export interface LexiconOptions extends PhraseOptions, LearnDictionaryOptions {
  /** The default is `words`, as for models. */
  readonly tokenizer?: Choice;
}

const LEXICON_KEYS: Keys<LexiconOptions> = {
  method: true,
  iterations: true,
  minProbability: true,
  maxLength: true,
  tokenizer: true,
  ...PHRASE_KEYS,
};

/** Word translation probabilities in both directions. `train` takes the result as its `dictionary`. */
export async function learnLexicon(
  inputs: Many<PairInput>,
  options: LexiconOptions,
): Promise<Required<Dictionary>> {
  checkKeys('learnLexicon', options, LEXICON_KEYS);
  const { registry, context, method, iterations, minProbability, maxLength } = withDefaults(options);
  const languages = languagesOf(options);
  const tokenizer = registry.configure('tokenizer', options.tokenizer ?? 'words');
  const documents = sidesOf(inContentOrder(await collectPairs(inputs), context.seed));
  const tokens = bothSides(
    (side) => createBatch(documents[side], { language: languages[side], tokenizer }, context).tokens,
  );
  return learnDictionary(tokens, { method, iterations, minProbability, maxLength }, context);
}

/** The phrase table that a translator would learn from these sentence pairs. */
export async function learnPhrases(inputs: Many<PairInput>, options: PhraseOptions): Promise<PhraseTable> {
  checkKeys('learnPhrases', options, PHRASE_KEYS);
  const [{ context }, languages] = [withDefaults(options), languagesOf(options)];
  const pairs = usableSentences(await collectPairs(inputs), 'training', languages, context);
  const tokens = tokensOf(pairs, languages, context);
  return buildPhraseTable(tokens, alignWords(tokens, {}, context), {}, context);
}

/** A lexicon in the columns that `readDictionary` reads back. The Moses writer looks for `probability`. */
export function lexiconTable(lexicon: Required<Dictionary>, languages: Sides<string>): Table {
  function* rows(): Generator<Record<string, string | number>> {
    for (const [entry, source] of lexicon.source.entries()) {
      const [forward, backward] = [lexicon.targetGivenSource, lexicon.sourceGivenTarget].map((column) =>
        Number(column[entry].toPrecision(5)),
      );
      yield {
        source,
        target: lexicon.target[entry],
        target_given_source: forward,
        source_given_target: backward,
        probability: forward,
      };
    }
  }
  return {
    columns: ['source', 'target', 'target_given_source', 'source_given_target'],
    rows: rows(),
    languages,
  };
}
