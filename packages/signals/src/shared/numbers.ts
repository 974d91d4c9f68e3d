import { type Batch, definePlugin, hashText } from '@isogloss/core';
import anyAscii from 'any-ascii';
import { createWeighting, weightingOption } from '../terms/weighting.js';
import { wordBatch } from '../terms/word-batch.js';
import { KEEP_UNSEEN, sharedTermsSignal } from './shared-terms.js';

/** Digits in groups of three or in a plain run, and then perhaps a fraction. */
const NUMBER = /(?:\d{1,3}(?:[,.' ]\d{3})+(?!\d)|\d+)(?:[,.]\d+)?/g;
const DOTTED_DATE = /\b(\d{1,4})\.(\d\d?)\.(\d{1,4})\b/g;
const OTHER_FORMS = /[^\P{Nd}0-9]|[\u00a0\u2009\u202f’，．٫٬]/gu;

export const numbers = definePlugin('signal', {
  name: 'numbers',
  description: 'Numbers that two documents share, however each language writes them',
  options: { weighting: weightingOption },
  create({ weighting }, registry) {
    const values = createWeighting(registry, weighting, { unit: 'word', maxTerms: 50_000, ...KEEP_UNSEEN });
    return sharedTermsSignal(new Map([['values', values]]), (batch: Batch) =>
      wordBatch(
        batch.documents.map(({ text }) => withBallast(numbersIn(text), text, batch.language)),
        batch,
      ),
    );
  },
});

/** Two documents whose only number is 2 would have a cosine of 1. One rare term that matches nothing damps that. */
function withBallast(found: string[], text: string, language: string): string[] {
  return found.length === 0 ? found : [...found, `${language} ${hashText(text)}`];
}

/** Each number as its digits alone, so that 1,250.5 and 1 250,5 are equal, and so are 07 and ٧. */
export function numbersIn(text: string): string[] {
  const plain = text
    .replace(OTHER_FORMS, (character) => anyAscii(character))
    .replace(DOTTED_DATE, '$1/$2/$3');
  return (plain.match(NUMBER) ?? []).map((number) => number.replace(/^0+(?=\d)|\D/g, ''));
}
