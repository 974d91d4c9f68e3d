import { z } from '@isogloss/core';
import {
  fitLanguageModel,
  type LanguageModel,
  languageModelSchema,
  type Reading,
  read,
  startReading,
} from '../ngrams/language-model.js';
import { packSequences } from '../sequences.js';
import { caseLocale, isMark, type Piece } from './split.js';

/** Every way that a word was written, and a language model of those forms. */
export type Casing = {
  readonly forms: readonly string[];
  /** The word behind each form. */
  readonly words: readonly string[];
  readonly model: LanguageModel;
};

export const casingSchema: z.ZodType<Casing> = z.object({
  forms: z.array(z.string()),
  words: z.array(z.string()),
  model: languageModelSchema,
});

const ORDER = 2;
const FULL_STOP = /^\p{Sentence_Terminal}$/u;

/** Whether each word begins a sentence. A stop after `i.e` or an initial is taken for an abbreviation's. */
export function sentenceStarts(words: readonly string[]): boolean[] {
  let pending = true;
  return words.map((word, at) => {
    const starts = pending && !isMark(word);
    const isAbbreviation = word === '.' && /^(\p{L}\.)*\p{L}$/u.test(words[at - 1] ?? '');
    pending = isMark(word) && (pending || (FULL_STOP.test(word) && !isAbbreviation));
    return starts;
  });
}

/** A capital that begins a sentence says nothing of its word, so the form seen most elsewhere stands in. */
export function learnCasing(texts: readonly (readonly Piece[])[]): Casing {
  const starts = texts.map((pieces) => sentenceStarts(pieces.map(({ word }) => word)));
  const counts = new Map<string, number>();
  const usual = new Map<string, string>();
  for (const [d, pieces] of texts.entries()) {
    for (const { word, surface } of pieces.filter((_, at) => !starts[d][at])) {
      counts.set(surface, (counts.get(surface) ?? 0) + 1);
      if ((counts.get(surface) ?? 0) >= (counts.get(usual.get(word) ?? '') ?? 0)) usual.set(word, surface);
    }
  }
  const ids = new Map<string, number>();
  const [forms, words]: string[][] = [[], []];
  const idOf = ({ word, surface }: Piece, isStart: boolean): number => {
    const form = isStart ? (usual.get(word) ?? (/.\p{Lu}/u.test(surface) ? surface : word)) : surface;
    const key = `${word} ${form}`;
    if (!ids.has(key)) {
      ids.set(key, forms.push(form) - 1);
      words.push(word);
    }
    return ids.get(key) as number;
  };
  const corpus = packSequences(texts.length, (d) => texts[d].map((piece, at) => idOf(piece, starts[d][at])));
  return { forms, words, model: fitLanguageModel(corpus, forms.length, ORDER) };
}

interface Path {
  readonly reading: Reading;
  readonly form: number;
  readonly previous?: Path;
}

/** The likeliest form of each word, by Viterbi's algorithm; undefined for a word that training never saw. */
export function openCasing({
  forms,
  words: owners,
  model,
}: Casing): (words: readonly string[]) => (string | undefined)[] {
  const formsOf = new Map<string, number[]>();
  for (const [form, word] of owners.entries()) formsOf.set(word, [...(formsOf.get(word) ?? []), form]);
  const bestPathTo = (paths: readonly Path[], form: number): Path =>
    paths
      .map((previous) => ({ reading: read(model, previous.reading, [form]), form, previous }))
      .reduce((best, path) => (path.reading.score > best.reading.score ? path : best));

  return (words) => {
    let paths: Path[] = [{ reading: startReading(model), form: model.boundary }];
    for (const word of words) paths = (formsOf.get(word) ?? [-1]).map((form) => bestPathTo(paths, form));
    const chosen: (string | undefined)[] = [];
    for (let path = bestPathTo(paths, model.boundary).previous; path?.previous; path = path.previous)
      chosen.push(forms[path.form]);
    return chosen.reverse();
  };
}

/** Leaves alone what is no plain word, such as `iPhone` or an address. */
export function capitalise(form: string, language: string): string {
  if (/\p{Lu}|[@/]/u.test(form)) return form;
  return form.replace(/^\p{Ll}/u, (letter) => letter.toLocaleUpperCase(caseLocale(language)));
}
