import {
  type Batch,
  bothSides,
  type Context,
  defaultContext,
  type Evidence,
  type FittedSignal,
  parseState,
  type Sides,
  type Signal,
  stateSchema,
  type Vectorizer,
  type Weighting,
  z,
} from '@isogloss/core';
import { entriesOf, joinEvidence, wordEvidence } from '../terms/evidence.js';
import { backgroundOf } from '../terms/weighting.js';

/** A name that training never saw is the best evidence of all, so new and rare terms are hashed, not dropped. */
export const KEEP_UNSEEN = { minDocuments: 2, unseen: 'hash' };

/** The batch whose words a signal compares, such as the numbers in the documents. */
type Read = (batch: Batch) => Batch;

/** For each named weighting, the cosine of two documents over one vocabulary for both languages. */
export function sharedTermsSignal(
  channels: ReadonlyMap<string, Weighting>,
  read: Read = (batch) => batch,
): Signal {
  const [names, weightings] = [[...channels.keys()], [...channels.values()]];
  const fitted = (vectorizers: readonly Vectorizer[]): FittedSignal => ({
    channels: names.map((name) => (name === 'grams' ? { name, evidence: 'spelling' } : { name })),
    embed(batch, _side, context) {
      const words = read(batch);
      return vectorizers.map((vectorizer) => vectorizer.transform(words, context));
    },
    explain(pairs, context = defaultContext) {
      const words = bothSides((side) => read(pairs[side]));
      return joinEvidence(vectorizers.map((each, at) => sharedWords(names[at], each, words, context)));
    },
    describe: () => Object.fromEntries(names.map((name, at) => [name, vectorizers[at].terms.length])),
    save: () => ({ vocabularies: vectorizers.map((vectorizer) => vectorizer.save()) }),
  });
  return {
    fit(training, context) {
      const { source, target } = backgroundOf(training);
      const batches = [...source, ...target].map(read);
      return fitted(weightings.map((weighting) => weighting.fit(batches, context)));
    },
    restore(state) {
      const shape = z.object({ vocabularies: z.array(stateSchema).length(names.length) });
      return fitted(parseState(shape, state).vocabularies.map((saved, at) => weightings[at].restore(saved)));
    },
  };
}

function sharedWords(
  channel: string,
  vectorizer: Vectorizer,
  pairs: Sides<Batch>,
  context: Context,
): Evidence[][] {
  const vectors = bothSides((side) => vectorizer.transform(pairs[side], context));
  return wordEvidence(
    channel,
    pairs,
    bothSides(() => vectorizer),
    (pair, add) => {
      const target = entriesOf(vectors.target, pair);
      for (const [column, weight] of entriesOf(vectors.source, pair)) {
        const other = target.get(column);
        if (other !== undefined) add(column, column, weight * other);
      }
    },
    context,
  );
}
