import { allocate } from '@isogloss/core';
import type { Tokenized } from './bitext.js';

/** A copy keeps this share of its pairs of neighbouring words, though a label or a reference in it was translated. */
const LEAST_SHARED = 0.7;

/**
 * Marks the pieces of `text` that also stand in the other side of their document. They would teach that words
 * translate to themselves and lengths stay equal, so nothing is learnt from them.
 */
export function findUntranslated(text: Tokenized, other: Tokenized, terms: readonly string[]): Int32Array {
  const isWord = Uint8Array.from(terms, (term) => Number(/^\p{L}/u.test(term)));
  const marks = allocate(Int32Array, text.chances.length);
  const lastSeenIn = new Int32Array(terms.length).fill(-1);
  const lastSeenInOther = lastSeenIn.slice();

  /** The number of each word of a piece with the one before it; NaN if the other side lacks either. */
  const bigramsOf = (
    { offsets, terms: ids }: Tokenized,
    piece: number,
    seen: Int32Array,
    d: number,
  ): number[] => {
    const bigrams: number[] = [];
    let previous = -1;
    for (let token = offsets[piece]; token < offsets[piece + 1]; token++) {
      if (!isWord[ids[token]]) continue;
      const word = seen[ids[token]] === d ? ids[token] : Number.NaN;
      bigrams.push(previous * terms.length + word);
      previous = word;
    }
    return bigrams;
  };
  const see = ({ documents, offsets, terms: ids }: Tokenized, seen: Int32Array, d: number): void => {
    for (let token = offsets[documents[d]]; token < offsets[documents[d + 1]]; token++) seen[ids[token]] = d;
  };

  for (let d = 0; d + 1 < text.documents.length; d++) {
    see(text, lastSeenIn, d);
    see(other, lastSeenInOther, d);
    const known = new Set<number>();
    for (let piece = other.documents[d]; piece < other.documents[d + 1]; piece++)
      for (const bigram of bigramsOf(other, piece, lastSeenIn, d))
        if (!Number.isNaN(bigram)) known.add(bigram);
    for (let piece = text.documents[d]; piece < text.documents[d + 1]; piece++) {
      const bigrams = bigramsOf(text, piece, lastSeenInOther, d);
      const shared = bigrams.filter((bigram) => !Number.isNaN(bigram) && known.has(bigram));
      marks[piece] = Number(shared.length >= LEAST_SHARED * bigrams.length);
    }
  }
  return marks;
}
