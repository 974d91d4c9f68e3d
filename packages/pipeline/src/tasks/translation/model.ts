import {
  type Context,
  type FittedTranslator,
  IsoglossError,
  type ResolvedChoice,
  type Sides,
} from '@isogloss/core';
import { splitWords, type Typography } from '@isogloss/translate';
import type { Many } from '../../inputs/documents.js';
import { counted } from '../../model/notes.js';

/** Translates plain text, a line or a sentence at a time. */
export interface TranslationModel {
  readonly languages: Sides<string>;
  /** One translation for each text. An unknown word is copied, and an empty text stays empty. */
  translate(texts: Many<string>): Promise<string[]>;
  /** The same as a stream, for more texts than memory holds. */
  translateEach(texts: Many<string>): AsyncIterable<string>;
  /** Its method and what it learnt, in a few figures for people to read. */
  describe(): Readonly<Record<string, string | number>>;
}

export interface Parts {
  readonly languages: Sides<string>;
  readonly method: ResolvedChoice;
  readonly fitted: FittedTranslator;
  readonly typography: Typography;
  /** The source words of training. */
  readonly vocabulary: readonly string[];
  readonly trainingPairs: number;
  readonly devPairs: number;
}

const CHARACTERS_PER_BATCH = 200_000;
/** Text of the right language, even from another domain, has far fewer unknown words. */
const SUSPECT_SHARE = 0.5;
const LEAST_WORDS_TO_JUDGE = 20;

const partsOfModels = new WeakMap<TranslationModel, Parts>();

export function partsOf(model: TranslationModel): Parts {
  const parts = partsOfModels.get(model);
  if (parts !== undefined) return parts;
  throw new IsoglossError('usage', 'This is no translator from `trainTranslator` or `loadTranslator`.');
}

export function translationModel(parts: Parts, context: Context): TranslationModel {
  const { languages, method, fitted, typography, trainingPairs, devPairs } = parts;
  const vocabulary = new Set(parts.vocabulary);

  async function* translateEach(texts: Many<string>): AsyncGenerator<string> {
    let [words, unknown] = [0, 0];
    for await (const batch of batchesOf(texts)) {
      const sentences = batch.map((text) => splitWords(text, languages.source));
      for (const word of sentences.flat().filter((word) => /\p{L}/u.test(word))) {
        words++;
        if (!vocabulary.has(word)) unknown++;
      }
      yield* fitted
        .translate(sentences, context)
        .map((translation, k) => typography.write(translation, batch[k]));
    }
    if (unknown === 0) return;
    const isSuspect = words >= LEAST_WORDS_TO_JUDGE && unknown > SUSPECT_SHARE * words;
    const hint = isSuspect
      ? ` Is the text in ${languages.source}? This model translates that into ${languages.target}.`
      : '';
    context.note(`Copied ${counted(unknown, 'unknown word')}, of ${words.toLocaleString('en')}.${hint}`);
  }

  const model: TranslationModel = {
    languages,
    translateEach,
    async translate(texts) {
      const translations: string[] = [];
      for await (const translation of translateEach(texts)) translations.push(translation);
      return translations;
    },
    describe: () => ({
      languages: `${languages.source},${languages.target}`,
      method: method.name,
      'training pairs': trainingPairs,
      'dev pairs': devPairs,
      ...fitted.describe?.(),
    }),
  };
  partsOfModels.set(model, parts);
  return model;
}

async function* batchesOf(texts: Many<string>): AsyncGenerator<string[]> {
  if (typeof texts === 'string') {
    throw new IsoglossError('usage', 'A string was given where texts are expected.', {
      remedy: 'Put it in an array.',
    });
  }
  let batch: string[] = [];
  let characters = 0;
  for await (const text of texts) {
    if (typeof text !== 'string')
      throw new IsoglossError('input', `A text to translate must be a string, not ${typeof text}.`);
    batch.push(text);
    characters += text.length + 1;
    if (characters < CHARACTERS_PER_BATCH) continue;
    yield batch;
    [batch, characters] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
