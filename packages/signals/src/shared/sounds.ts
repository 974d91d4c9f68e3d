import { type Batch, definePlugin, type Vectorizer, type Weighting } from '@isogloss/core';
import anyAscii from 'any-ascii';
import { createWeighting, maxTermsOption, weightingOption } from '../terms/weighting.js';
import { KEEP_UNSEEN, sharedTermsSignal } from './shared-terms.js';

/** Letters that languages and romanisations use for one another. An `h` on its own is silent. */
const SOUNDS = new Map(
  Object.entries({
    ph: 'f',
    sch: 's',
    qu: 'k',
    c: 'k',
    q: 'k',
    x: 'ks',
    z: 's',
    j: 'i',
    y: 'i',
    w: 'v',
    h: '',
  }),
);
const SPELLINGS = new RegExp([...SOUNDS.keys()].join('|'), 'g');

export const sounds = definePlugin('signal', {
  name: 'sounds',
  description: 'Parts of words that sound alike, in whatever script: Kosovo and Косово, photo and Foto',
  options: { weighting: weightingOption, maxTerms: maxTermsOption(200_000) },
  create({ weighting, maxTerms }, registry) {
    const grams = createWeighting(registry, weighting, { unit: 'gram', maxTerms, ...KEEP_UNSEEN });
    return sharedTermsSignal(new Map([['grams', bySound(grams)]]));
  },
});

/** A word in Latin letters, one for each rough sound, with no doubles. */
export function soundOf(word: string): string {
  return anyAscii(word)
    .toLowerCase()
    .replace(SPELLINGS, (letters) => SOUNDS.get(letters) ?? letters)
    .replace(/[^a-z\d]|([a-z])(?=\1)/g, '');
}

/** Respelling inside the weighting lets evidence name the words as they were written. */
function bySound(weighting: Weighting): Weighting {
  const respell = (batch: Batch): Batch => ({
    ...batch,
    tokens: { ...batch.tokens, terms: batch.tokens.terms.map(soundOf) },
  });
  const wrap = (inner: Vectorizer): Vectorizer => ({
    terms: inner.terms,
    columns: inner.columns,
    count: (batch, context) => inner.count(respell(batch), context),
    transform: (batch, context) => inner.transform(respell(batch), context),
    save: () => inner.save(),
  });
  return {
    fit: (batches, context) => wrap(weighting.fit(batches.map(respell), context)),
    restore: (state) => wrap(weighting.restore(state)),
  };
}
