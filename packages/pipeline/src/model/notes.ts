import { type Batch, type Document, otherSide, SIDES, type Side, type Sides } from '@isogloss/core';
import { batchOf } from './encoder.js';
import type { Scorer } from './scorer.js';

const SAMPLE_DOCUMENTS = 50;
const SAMPLE_CHARACTERS = 2000;
const LEAST_SAMPLE_WORDS = 30;

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export function noteBlanks({ setting }: Scorer, count: number, side: Side): void {
  if (count === 0) return;
  const documents = counted(count, `${setting.languages[side]} document`);
  setting.context.note(`${documents} had no word that the model can use, and cannot be matched.`);
}

export function sampleOf(documents: readonly Document[]): Document[] {
  return documents
    .slice(0, SAMPLE_DOCUMENTS)
    .map(({ id, text }) => ({ id, text: text.slice(0, SAMPLE_CHARACTERS) }));
}

/** Warns when documents read more like the model's other language, as they do when the sides are swapped. */
export function noteWrongLanguage(scorer: Scorer, documents: readonly Document[], side: Side): void {
  const { setting, data } = scorer;
  const given = batchOf(sampleOf(documents), side, setting);
  if (given.tokens.ids.length < LEAST_SAMPLE_WORDS) return;
  const [source, target] = SIDES.map((known) =>
    coverage(given, batchOf(sampleOf(data.references[known]), known, setting)),
  );
  const shares: Sides<number> = { source, target };
  const other = otherSide(side);
  if (shares[other] < 2 * shares[side] + 0.05) return;
  const [expected, found] = [setting.languages[side], setting.languages[other]];
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  setting.context.note(
    `Warning: the documents given as ${expected} look like ${found}. A sample of the model's ${expected} covers ` +
      `${percent(shares[side])} of their words, and of its ${found} ${percent(shares[other])}. Are the sides swapped?`,
  );
}

function coverage({ tokens }: Batch, known: Batch): number {
  const vocabulary = new Set(known.tokens.terms);
  return (
    tokens.ids.reduce((sum, id) => sum + Number(vocabulary.has(tokens.terms[id])), 0) / tokens.ids.length
  );
}
