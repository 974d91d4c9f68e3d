import type { Tokenizer } from '@isogloss/core';

const UNSPACED = String.raw`\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}\p{Script=Lao}\p{Script=Khmer}\p{Script=Myanmar}`;
const WORDS = new RegExp(String.raw`[${UNSPACED}]\p{M}*|(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}])+`, 'gu');

/** Punctuation that a translation tends to keep. Commas, quotes and hyphens follow each language's own rules. */
const MARKS = /[?!:;(%=+*/\\<>&@#[{|_\p{Sc}\p{So}]/gu;

/** Cognates are words that agree in this many first letters (Simard, Foster and Isabelle, 1992). */
const COGNATE_LETTERS = 4;

/** Runs of letters and digits, and single characters in scripts that have no spaces. */
export const plainTokenizer: Tokenizer = {
  tokenize: (text) => text.normalize('NFKC').toLowerCase().match(WORDS) ?? [],
};

export function marksOf(text: string): string[] {
  return text.normalize('NFKC').match(MARKS) ?? [];
}

/** What a word must share with one of the other language for the two to count as spelt alike. */
export function spellingOf(word: string): string {
  if (/\p{N}/u.test(word)) return word;
  return word
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .slice(0, COGNATE_LETTERS);
}
