import { type Batch, definePlugin } from '@isogloss/core';
import anyAscii from 'any-ascii';
import { createWeighting, weightingOption } from '../terms/weighting.js';
import { wordBatch } from '../terms/word-batch.js';
import { KEEP_UNSEEN, sharedTermsSignal } from './shared-terms.js';

/** Digits in groups of three, or a plain run; then perhaps a fraction, unless that goes on as a date does. */
const NUMBER = /(?:\d{1,3}(?:[,.' ]\d{3})+(?!\d)|\d+)(?:(?<![.]\d+)[,.]\d+(?![.]?\d))?/g;
const OTHER_FORMS = /[^\P{Nd}0-9]|[\u00a0\u2009\u202f’，．٫٬]/gu;

export const numbers = definePlugin('signal', {
  name: 'numbers',
  description: 'Numbers that two documents share, however each language writes them',
  options: { weighting: weightingOption },
  create({ weighting }, registry) {
    const values = createWeighting(registry, weighting, { unit: 'word', maxTerms: 50_000, ...KEEP_UNSEEN });
    return sharedTermsSignal(new Map([['values', values]]), (batch: Batch) =>
      wordBatch(
        batch.documents.map(({ text }) => numbersIn(text)),
        batch,
      ),
    );
  },
});

/** Each number as its digits alone, so that 1,250.5 and 1 250,5 are equal, and so are 07 and ٧. */
export function numbersIn(text: string): string[] {
  const found = text.replace(OTHER_FORMS, (character) => anyAscii(character)).match(NUMBER) ?? [];
  return found.map((number) => number.replace(/^0+(?=\d)|\D/g, ''));
}
