import {
  bothSides,
  defaultContext,
  type FittedTranslator,
  parseState,
  type Task,
  type Tokens,
  type Translator,
  z,
} from '@isogloss/core';
import { type Batch, eachSource, mapSources, translateInPieces } from '../search/batches.js';
import { decode } from '../search/decoder.js';
import { bestCandidates } from '../search/n-best.js';
import { buildPhraseBook, optionsFor, phraseBookSchema } from '../search/phrase-book.js';
import { buildWordBook, openWordBook, type WordBook, wordBookSchema } from '../search/word-book.js';
import { countOf } from '../sequences.js';
import { share } from '../share.js';
import { buildFeatureSpace } from './feature-space.js';
import { jointKernel } from './joint-kernel.js';
import { solveMmrDual } from './mmr-dual.js';
import { mmrSchema, mmrScorer } from './mmr-scorer.js';
import type { StringKernel } from './string-kernels.js';

export interface MmrSettings {
  readonly c: number;
  readonly tolerance: number;
  readonly translations: number;
  readonly beam: number;
  readonly swaps: boolean;
}

const modelSchema = z.object({
  book: phraseBookSchema,
  mmr: mmrSchema,
  beam: z.int().min(1),
  swaps: z.boolean(),
});
const stateSchema = z.object({ words: wordBookSchema, model: modelSchema });
type MmrModel = z.output<typeof modelSchema>;

/** The phrase table only proposes translations: none of its probabilities enters the score. */
export function mmrTranslator(
  fitKernel: (corpus: Tokens) => StringKernel,
  { c, tolerance, translations, beam, swaps }: MmrSettings,
): Translator {
  return {
    fit(training, context = defaultContext) {
      const { pairs, phrases } = training;
      const spaces = bothSides((side) => buildFeatureSpace(fitKernel(pairs[side]), pairs[side]));
      const alpha = solveMmrDual(
        { size: countOf(pairs.source), multiply: jointKernel(spaces), bound: c, tolerance },
        context,
      );
      const { book } = buildPhraseBook(phrases, translations);
      return fitted(buildWordBook(training), { book, mmr: { ...spaces, alpha }, beam, swaps });
    },
    restore(state) {
      const { words, model } = parseState(stateSchema, state);
      return fitted(words, model);
    },
  };
}

function fitted(words: WordBook, unshared: MmrModel): FittedTranslator {
  const [codec, model] = [openWordBook(words), share(unshared)];
  return {
    translate: (sentences, context = defaultContext) =>
      translateInPieces(sentences, codec, (sources) =>
        mapSources(mmrTask, { model, sources }, 'Translating', context),
      ),
    describe: () => ({
      'phrase pairs': countOf(model.book.targets),
      'support pairs': model.mmr.alpha.filter((alpha) => alpha > 0).length,
    }),
    save: () => ({ words, model }),
  };
}

export const mmrTask: Task<Batch<MmrModel>, (readonly number[])[]> = {
  module: import.meta.url,
  name: 'mmrTask',
  open: ({ model, sources }) =>
    eachSource(sources, (source) => {
      const stack = decode(optionsFor(model.book, source), mmrScorer(model.mmr, source.words), model);
      return bestCandidates(stack, 1)[0].words;
    }),
};
