import type { SpanVisitor } from '@isogloss/core';
import { characterEnd, isDense } from '../tokens/scripts.js';
import { visitWindows } from '../tokens/unspaced.js';

const GRAM_LENGTH = 4;
const STEM_LENGTH = 5;

/** A word's character 4-grams, with a space at each end; its singles and pairs in a script that is denser. */
export function visitGrams(word: string, visit: SpanVisitor): void {
  if (word === '') return;
  if (isDense(word)) {
    visitWindows(word, 0, word.length, 1, visit);
    if (characterEnd(word, 0, word.length) < word.length) visitWindows(word, 0, word.length, 2, visit);
  } else {
    const padded = ` ${withoutAccents(word)} `;
    visitWindows(padded, 0, padded.length, GRAM_LENGTH, visit);
  }
}

/** A word's first five letters: a stemmer that needs no rules. Numbers stay whole. */
export function visitStem(word: string, visit: SpanVisitor): void {
  const plain = withoutAccents(word);
  let end = /\d/.test(plain) ? plain.length : 0;
  for (let taken = 0; taken < STEM_LENGTH && end < plain.length; taken++) {
    end = characterEnd(plain, end, plain.length);
  }
  visit(plain, 0, end);
}

/** Takes the accents off Latin, Greek and Cyrillic. The marks of other scripts are vowels, and stay. */
function withoutAccents(word: string): string {
  if (/^\w*$/.test(word)) return word;
  return word
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .replaceAll('ı', 'i')
    .normalize('NFC');
}
