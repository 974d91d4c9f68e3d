import { type Context, defaultContext, type Sides, type Task } from '@isogloss/core';
import { type TranslationEvidence, translationEvidence } from '@isogloss/segments';
import type { Setting } from '../model/embedder.js';

/** About this many pairs learn a lexicon together. More would not improve it, and would all be in memory at once. */
const BATCH_PAIRS = 10_000;
const PASSES = 3;

interface SentenceBatches extends Pick<Context, 'memory'>, Pick<Setting, 'languages'> {
  readonly batches: readonly (readonly Sides<string>[])[];
}

/** How well the sentences of each pair line up. Many pairs are dealt out in batches, a thread for each. */
export function lineUpSentences(
  texts: readonly Sides<string>[],
  { languages, context }: Setting,
): TranslationEvidence[] {
  const count = Math.round(texts.length / BATCH_PAIRS);
  if (count <= 1) return quietly(texts, languages, context);
  const batches = Array.from({ length: count }, (_, batch) => texts.filter((_, at) => at % count === batch));
  const found = context.team.map(sentenceTask, { batches, languages, memory: context.memory }, count, {
    onProgress: (done) => context.progress('Aligning sentences', done, count),
  });
  return texts.map((_, at) => found[at % count][Math.floor(at / count)]);
}

export const sentenceTask: Task<SentenceBatches, TranslationEvidence[]> = {
  module: import.meta.url,
  name: 'sentenceTask',
  open:
    ({ batches, languages, memory }) =>
    (block) =>
      quietly(batches[block], languages, { ...defaultContext, memory }),
};

function quietly(
  texts: readonly Sides<string>[],
  languages: Sides<string>,
  context: Context,
): TranslationEvidence[] {
  return translationEvidence(texts, { languages, passes: PASSES }, { ...context, note: () => {} });
}
