import {
  type AnyPlugin,
  type Batch,
  type Configured,
  type Context,
  instantiate,
  type Registry,
  type Vectorizer,
  type View,
  type WordData,
} from '@isogloss/core';
import { staged } from './staged.js';

export interface Features {
  readonly vectorizer: Vectorizer;
  readonly words: WordData;
}

/** One language's vocabulary, and its training documents in that vocabulary. */
export function fitFeatures(
  weighting: Configured<AnyPlugin<'weighting'>>,
  batch: Batch,
  registry: Registry,
  context: Context,
): Features {
  const instance = instantiate(weighting, registry);
  const data = {
    language: batch.language,
    tokens: batch.tokens,
    texts: batch.documents.map(({ text }) => text),
  };
  const { state, counts, weights } = staged(
    { name: 'subspace-counts', plugins: [weighting], data },
    registry,
    context,
    () => {
      const fitted = instance.fit([batch], context);
      return {
        state: fitted.save(),
        counts: fitted.count(batch, context),
        weights: fitted.transform(batch, context),
      };
    },
  );
  const vectorizer = instance.restore(state);
  return { vectorizer, words: { terms: vectorizer.terms, counts, weights } };
}

export function viewOf(vectorizer: Vectorizer, batch: Batch, context?: Context): View {
  return { matrix: vectorizer.transform(batch, context), terms: vectorizer.terms, tokens: batch.tokens };
}
