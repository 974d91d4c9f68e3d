import { bothSides, type Context, defaultContext, type Sides } from '@isogloss/core';
import { type Encode, lineUpWith } from './encode.js';
import { isCopy, repeatKey } from './filters.js';
import { type LinedUp, lineUp, readJob, type SentenceJob, type TranslationEvidence } from './line-up.js';
import { findMenus } from './menus.js';
import { type CheckedOptions, checkOptions, type SentenceOptions } from './options.js';
import { isPaired, rowsOf, type SentenceRow } from './rows.js';
import type { LineKind } from './text/layout.js';

/** A caller says that the documents are translations, and wants each sentence's pair. */
const TO_ALIGN = { prior: 0.95, mostLinks: 12_000_000 };
/** A caller asks whether they are, which a smaller lexicon tells as well. */
const TO_JUDGE = { prior: 0.5, mostLinks: 3_000_000 };

export interface SentencePair extends SentenceRow {
  /** The position of its pair of documents among those given. */
  readonly document: number;
}

/** All that was found out about one pair of documents. */
export interface TextAlignment {
  /** Those that the options ask for, in the order of the text. */
  readonly rows: readonly SentenceRow[];
  readonly evidence: TranslationEvidence;
  /** What a line of each side was taken for. */
  readonly lines: Sides<LineKind>;
  /** How many sentences of each side are in no pair. */
  readonly unpaired: Sides<number>;
  /** How many pairs are untranslated, in a menu or without words, whether or not they were dropped; and how many were dropped as repeats. */
  readonly copies: number;
  readonly repeats: number;
}

/** Aligns the sentences of each pair of documents, with a lexicon that is learnt from them all. */
export function alignTexts(
  documents: readonly Sides<string>[],
  options: SentenceOptions = {},
  context: Context = defaultContext,
): TextAlignment[] {
  const checked = checkOptions(options);
  const job = readJob(documents, checked, TO_ALIGN, context);
  return alignmentsOf(documents, asGiven(job, lineUp(job, context)), checked);
}

/** The same with a sentence encoder as more evidence. The job decides how far to trust it, and what needs it. */
export async function alignTextsWith(
  encode: Encode,
  documents: readonly Sides<string>[],
  options: SentenceOptions = {},
  context: Context = defaultContext,
): Promise<TextAlignment[]> {
  const checked = checkOptions(options);
  const job = readJob(documents, checked, TO_ALIGN, context);
  return alignmentsOf(documents, asGiven(job, await lineUpWith(encode, job, context)), checked);
}

function asGiven({ numbers }: SentenceJob, found: readonly LinedUp[]): LinedUp[] {
  return numbers.map((d) => found[d]);
}

function alignmentsOf(
  documents: readonly Sides<string>[],
  found: readonly LinedUp[],
  { threshold, keepUnpaired, dropCopies, dropRepeats }: CheckedOptions,
): TextAlignment[] {
  const seen = new Set<string>();
  const isNew = (key: string): boolean => !seen.has(key) && Boolean(seen.add(key));
  const menus = findMenus(documents.map(({ source }) => source));
  return found.map((linedUp, d) => {
    const all = rowsOf(linedUp, threshold);
    const copies = new Set(
      all.filter((row) => isPaired(row) && (isCopy(row) || menus[d](row.starts.source))),
    );
    const wanted = all.filter((row) => (isPaired(row) ? !(dropCopies && copies.has(row)) : keepUnpaired));
    const rows = wanted.filter((row) => !dropRepeats || !isPaired(row) || isNew(repeatKey(row)));
    return {
      rows,
      evidence: linedUp.evidence,
      lines: bothSides((side) => linedUp.layouts[side].lines),
      unpaired: bothSides((side) => all.filter((row) => !isPaired(row) && row[side] !== '').length),
      copies: copies.size,
      repeats: wanted.length - rows.length,
    };
  });
}

/** The pairs of sentences in pairs of documents, in the order of the documents and then of their text. */
export function alignSentences(
  documents: readonly Sides<string>[],
  options: SentenceOptions = {},
  context: Context = defaultContext,
): SentencePair[] {
  return alignTexts(documents, options, context).flatMap(({ rows }, document) =>
    rows.map((row) => ({ document, ...row })),
  );
}

/** Whether each pair of documents are translations. They may be guesses, such as the best few candidates of a search. */
export function translationEvidence(
  documents: readonly Sides<string>[],
  options: SentenceOptions = {},
  context: Context = defaultContext,
): TranslationEvidence[] {
  const job = readJob(documents, checkOptions(options), TO_JUDGE, context);
  return asGiven(job, lineUp(job, context)).map(({ evidence }) => evidence);
}
