import type { Tokenizer } from '@isogloss/core';
import { UNSPACED } from './scripts.js';

/** Inflected forms and cognates mostly agree in this many first letters. */
const STEM = 4;

/** What separates words, or the syllables of Tibetan, and says nothing else. */
const BLANK = String.raw`\s\p{Cf}་፡`;
const TOKENS = new RegExp(
  String.raw`\p{Nd}+|(?=\p{L})[${UNSPACED}]\p{M}*|(?:(?![${UNSPACED}])[\p{L}\p{M}])+|\.(?: ?\.)+|[-–—]+|(?!(?<=\p{Cased})['’]\p{Cased})[^${BLANK}]`,
  'gu',
);
const MARKS = /([\p{Terminal_Punctuation}\p{Ps}\p{Pe}](?![\p{Cased}\p{N}]))/u;

/** Marks that do the same work in different scripts. */
const SAME_MARKS = new Map(
  Object.entries({
    '"': `“”„«»‘’‚‹›「」『』'`,
    '.': '。।۔።։။។།',
    ',': '、،፣၊',
    '?': '؟፧',
    ';': '؛፤',
  }).flatMap(([mark, others]) => [...others].map((other) => [other, mark])),
);

/** Words, numbers, marks, and single characters of the scripts without spaces. A tokeniser may cut the words instead. */
export function tokensOf(text: string, language: string, tokenizer?: Tokenizer): string[] {
  const normal = text.normalize('NFKC');
  if (tokenizer === undefined) return normal.match(TOKENS) ?? [];
  return normal.split(MARKS).flatMap((part, k) => (k % 2 === 0 ? tokenizer.tokenize(part, language) : part));
}

/** The form in which a token is counted and compared. */
export function termOf(token: string): string {
  if (/^\p{Nd}+$/u.test(token)) return [...token].map(digitOf).join('');
  if (/^\.[. ]/.test(token)) return '…';
  if (/^[-–—]/.test(token)) return '-';
  const letters = token
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g, '');
  return SAME_MARKS.get(token) ?? [...letters].slice(0, STEM).join('');
}

/** Unicode keeps each script's digits in a run from 0 to 9. */
function digitOf(digit: string): number {
  let point = digit.codePointAt(0) ?? 0;
  let value = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(--point))) value++;
  return value % 10;
}

/** Numbers the terms of both sides together, so that equal spellings have equal numbers. */
export class Vocabulary {
  readonly terms: string[] = [];
  readonly #byTerm = new Map<string, number>();
  readonly #byToken = new Map<string, number>();

  add(token: string): number {
    let id = this.#byToken.get(token);
    if (id === undefined) {
      const term = termOf(token);
      id = this.#byTerm.get(term) ?? this.terms.push(term) - 1;
      this.#byTerm.set(term, id);
      this.#byToken.set(token, id);
    }
    return id;
  }

  find(token: string): number | undefined {
    return this.#byToken.get(token) ?? this.#byTerm.get(termOf(token));
  }
}
