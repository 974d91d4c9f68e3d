import {
  type Context,
  defaultContext,
  type FittedTranslator,
  parseState,
  type Task,
  type Translator,
  type TranslatorTraining,
  z,
} from '@isogloss/core';
import { type Batch, eachSource, mapSources, translateInPieces } from '../search/batches.js';
import { buildPhraseBook } from '../search/phrase-book.js';
import { buildWordBook, openWordBook, type WordBook, wordBookSchema } from '../search/word-book.js';
import { share } from '../share.js';
import { consensus } from './consensus.js';
import { fitLocalFeature, type LocalName } from './local-features.js';
import { type LinearModel, linearModelSchema, search } from './model.js';
import type { SequenceFeature } from './sequence-features.js';
import { tuneWeights } from './tune.js';

/** The features of a linear model, each with the weight that tuning starts from and is drawn to. */
export interface Recipe {
  readonly local: Readonly<Partial<Record<LocalName, number>>>;
  sequence(training: TranslatorTraining, context: Context): [feature: SequenceFeature, weight: number][];
}

export interface LinearSettings {
  readonly translations: number;
  readonly beam: number;
  readonly swaps: boolean;
  readonly rounds: number;
  readonly voters?: number;
}

const stateSchema = z.object({ words: wordBookSchema, model: linearModelSchema });

export function linearTranslator(
  recipe: Recipe,
  { translations, beam, swaps, rounds, voters = 1 }: LinearSettings,
): Translator {
  return {
    fit(training, context = defaultContext) {
      const words = buildWordBook(training);
      const { book, kept } = buildPhraseBook(training.phrases, translations);
      const local = Object.entries(recipe.local) as [LocalName, number][];
      const sequence = recipe.sequence(training, context);
      const model = share<LinearModel>({
        book,
        local: local.map(([name]) => fitLocalFeature(name, training.phrases, kept)),
        sequence: sequence.map(([feature]) => feature),
        weights: [...local, ...sequence].map(([, weight]) => weight),
        beam,
        swaps,
        voters,
      });
      return fitted(words, {
        ...model,
        weights: tuneWeights(model, training.dev, openWordBook(words), rounds, context),
      });
    },
    restore(state) {
      const { words, model } = parseState(stateSchema, state);
      return fitted(words, share(model));
    },
  };
}

function fitted(words: WordBook, model: LinearModel): FittedTranslator {
  const codec = openWordBook(words);
  const features = [...model.local, ...model.sequence];
  return {
    translate: (sentences, context = defaultContext) =>
      translateInPieces(sentences, codec, (sources) =>
        mapSources(linearTask, { model, sources }, 'Translating', context),
      ),
    describe: () => ({
      'phrase pairs': model.book.targets.offsets.length - 1,
      ...Object.fromEntries(
        features.map(({ name }, k) => [`weight of ${name}`, Number(model.weights[k].toPrecision(3))]),
      ),
    }),
    save: () => ({ words, model }),
  };
}

export const linearTask: Task<Batch<LinearModel>, (readonly number[])[]> = {
  module: import.meta.url,
  name: 'linearTask',
  open: ({ model, sources }) =>
    eachSource(sources, (source) => consensus(search(model, source, model.voters).candidates).words),
};
