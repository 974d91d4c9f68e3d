import type { Sentence } from '@isogloss/core';

/** A search takes time and memory up to the square of its length, so longer sentences go in pieces. */
export const MAX_WORDS = 50;

const STOP = /^\p{Sentence_Terminal}$/u;
const CLAUSE_END = /^\p{Terminal_Punctuation}$/u;
const CLOSER = /^[\p{Pe}\p{Pf}"]$/u;
/** A full stop after so few letters may be an abbreviation's, and not cutting does little harm. */
const MAY_ABBREVIATE = /^(.{1,3}|.*\..*)$/u;

/** Cuts a text after each sentence; and a sentence that is too long after a clause, or else anywhere. */
export function cutIntoPieces(words: Sentence): Sentence[] {
  const pieces: Sentence[] = [];
  for (let start = 0; start < words.length; start += pieces[pieces.length - 1].length) {
    const window = words.slice(start, start + MAX_WORDS);
    const isRest = start + MAX_WORDS >= words.length;
    const clauses = isRest ? 0 : window.findLastIndex((word) => CLAUSE_END.test(word)) + 1;
    pieces.push(window.slice(0, firstSentenceLength(window) || clauses || MAX_WORDS));
  }
  return pieces;
}

/** 0 if no sentence ends among these words. */
function firstSentenceLength(words: Sentence): number {
  const stop = words.findIndex(
    (word, at) => STOP.test(word) && !(word === '.' && MAY_ABBREVIATE.test(words[at - 1] ?? '.')),
  );
  if (stop < 0) return 0;
  const next = words.findIndex((word, at) => at > stop && !STOP.test(word) && !CLOSER.test(word));
  return next < 0 ? words.length : next;
}
