import { int32Schema, type TranslatorTraining, z } from '@isogloss/core';
import {
  fitLanguageModel,
  type LanguageModel,
  languageModelSchema,
  NO_CONTEXT,
  type Reading,
  read,
  startReading,
} from '../ngrams/language-model.js';
import { clusterWords } from '../ngrams/word-classes.js';
import { type Ridge, ridgeSchema } from '../regression/ridge-fit.js';
import { predictCounts, ridgeScorer } from '../regression/ridge-scorer.js';
import { matesOf } from '../search/phrase-book.js';
import { type Option, remembered, type Scorer } from '../search/scorer.js';
import type { Source } from '../search/word-book.js';
import { lowerBound, packSequences, type Sequences, sequencesSchema } from '../sequences.js';

// Features that depend on the words before an option.

export type SequenceFeature =
  | { readonly name: 'languageModel'; readonly model: LanguageModel }
  | { readonly name: 'classModel'; readonly model: LanguageModel; readonly classOf: Int32Array }
  | { readonly name: 'bilingualModel'; readonly model: LanguageModel; readonly mates: Sequences }
  | { readonly name: 'ridge'; readonly model: Ridge; readonly merge: 'equal' | 'endings' };

export const sequenceFeatureSchema: z.ZodType<SequenceFeature> = z.discriminatedUnion('name', [
  z.object({ name: z.literal('languageModel'), model: languageModelSchema }),
  z.object({ name: z.literal('classModel'), model: languageModelSchema, classOf: int32Schema }),
  z.object({ name: z.literal('bilingualModel'), model: languageModelSchema, mates: sequencesSchema }),
  z.object({ name: z.literal('ridge'), model: ridgeSchema, merge: z.enum(['equal', 'endings']) }),
]);

export function fitWordModel({ pairs: { target } }: TranslatorTraining, order: number): SequenceFeature {
  return { name: 'languageModel', model: fitLanguageModel(target, target.terms.length, order) };
}

/** A language model of word classes, which knows some grammar where the words themselves are too rare. */
export function fitClassModel(
  { pairs: { target } }: TranslatorTraining,
  classes: number,
  order: number,
): SequenceFeature {
  const classOf = clusterWords(target, target.terms.length, classes);
  const corpus = { ids: target.ids.map((word) => classOf[word]), offsets: target.offsets };
  return { name: 'classModel', model: fitLanguageModel(corpus, classes, order), classOf };
}

/**
 * A language model of target words joined with their source words (Niehues et al. 2011), which carries
 * source context across phrases. A joined word's id is its place in `mates`, the sorted list for each word.
 */
export function fitBilingualModel({ pairs, links }: TranslatorTraining, order: number): SequenceFeature {
  const { ids, offsets, terms } = pairs.target;
  const linked = matesOf(pairs, links).ids;
  const seen = terms.map(() => new Set<number>());
  for (const [at, word] of ids.entries()) seen[word].add(linked[at]);
  const mates = packSequences(terms.length, (word) => Int32Array.from(seen[word]).sort());
  const corpus = { ids: ids.map((word, at) => joinedWord(mates, word, linked[at])), offsets };
  return { name: 'bilingualModel', model: fitLanguageModel(corpus, mates.ids.length, order), mates };
}

function joinedWord({ ids, offsets }: Sequences, word: number, mate: number): number {
  if (word < 0) return -1;
  const at = lowerBound(ids, offsets[word], offsets[word + 1], mate);
  return at < offsets[word + 1] && ids[at] === mate ? at : -1;
}

export function openSequenceFeature(feature: SequenceFeature, source: Source): Scorer {
  switch (feature.name) {
    case 'languageModel':
      return languageScorer(feature.model, ({ words }) => words);
    case 'classModel':
      return languageScorer(
        feature.model,
        remembered(({ words }) => words.map((word) => (word < 0 ? -1 : feature.classOf[word]))),
      );
    case 'bilingualModel':
      return languageScorer(
        feature.model,
        remembered(({ words, mates }) => words.map((word, at) => joinedWord(feature.mates, word, mates[at]))),
      );
    case 'ridge':
      return ridgeScorer(feature.model, predictCounts(feature.model, source.words), feature.merge);
  }
}

function languageScorer(model: LanguageModel, tokensOf: (option: Option) => Int32Array): Scorer<Reading> {
  const end = Int32Array.of(model.boundary);
  return {
    start: startReading(model),
    estimate: (option) => read(model, NO_CONTEXT, tokensOf(option)).score,
    extend: (state, option) => read(model, state, tokensOf(option)),
    finish: (state) => read(model, state, end),
  };
}
