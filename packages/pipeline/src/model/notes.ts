import type { Vectors } from '@isogloss/alignment';
import { type Document, SIDES, type Side, type Tokens } from '@isogloss/core';
import { noteSwappedSides } from '../inputs/swapped-sides.js';
import { batchOf } from './embedder.js';
import type { Scorer } from './scorer.js';

const SAMPLE_DOCUMENTS = 50;
const SAMPLE_CHARACTERS = 2000;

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
  const tokensOf = (texts: readonly Document[], of: Side): Tokens =>
    batchOf(sampleOf(texts), of, setting).tokens;
  const vocabularyOf = (known: Side): readonly string[] => tokensOf(data.references[known], known).terms;
  noteSwappedSides(tokensOf(documents, side), side, vocabularyOf, setting.languages, setting.context);
}

/** Counts blank documents as their vectors pass by, for one note on each side. */
export class BlankTally {
  readonly #scorer: Scorer;
  readonly #counts = { source: 0, target: 0 };

  constructor(scorer: Scorer) {
    this.#scorer = scorer;
  }

  add(vectors: Vectors, side: Side): void {
    this.#counts[side] += this.#scorer.blanks(vectors).filter(Boolean).length;
  }

  note(): void {
    for (const side of SIDES) noteBlanks(this.#scorer, this.#counts[side], side);
  }
}
