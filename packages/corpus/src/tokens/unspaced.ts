import type { SpanVisitor } from '@isogloss/core';
import { characterEnd, isIdeographic } from './scripts.js';

/** Every `width` neighbouring characters of a run, or the whole run if it is shorter. */
export function visitWindows(
  text: string,
  start: number,
  end: number,
  width: number,
  visit: SpanVisitor,
): void {
  let from = start;
  let to = start;
  for (let taken = 0; taken < width && to < end; taken++) to = characterEnd(text, to, end);
  visit(text, from, to);
  while (to < end) {
    from = characterEnd(text, from, end);
    to = characterEnd(text, to, end);
    visit(text, from, to);
  }
}

/** Pairs of Han and kana. Triples in the alphabets, whose letters say less. */
export function visitCharacters(text: string, start: number, end: number, visit: SpanVisitor): void {
  visitWindows(text, start, end, isIdeographic(text, start) ? 2 : 3, visit);
}

// The segmenter takes quadratic time on Node 20, so it gets under 1 kB at a time.
const PIECE_LENGTH = 256;
let segmenter: Intl.Segmenter | undefined;

/** The words of a run, by the runtime's own dictionaries. These go by script, so the locale is fixed. */
export function visitDictionaryWords(text: string, start: number, end: number, visit: SpanVisitor): void {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
  for (let from = start; from < end; ) {
    const to = Math.min(end, from + PIECE_LENGTH);
    const words = Array.from(segmenter.segment(text.slice(from, to)), ({ segment }) => segment);
    // The cut may have split the last word, which then opens the next piece.
    if (to < end && words.length > 1) words.pop();
    for (const { length } of words) {
      visit(text, from, from + length);
      from += length;
    }
  }
}
