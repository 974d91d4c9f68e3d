import type { SpanVisitor } from '@isogloss/core';

// What a character is to the tokeniser. A run of one class is a word, or is cut into words.
const SEPARATOR = 1;
const MARK = 2;
const SPACED = 3;
/** Spaced, but its syllables are dense like ideographs, and its particles stick to foreign names. */
const HANGUL = 4;
/** Han and kana. */
const IDEOGRAPHIC = 5;
/** Alphabets that are written without spaces. */
const SOUTHEAST_ASIAN = 6;

const RULES: readonly (readonly [RegExp, number])[] = [
  [/\p{M}/u, MARK],
  [/[^\p{L}\p{N}]/u, SEPARATOR],
  [/[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]/u, IDEOGRAPHIC],
  [/[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u, SOUTHEAST_ASIAN],
  [/\p{sc=Hangul}/u, HANGUL],
];

// Filled as characters are met: a look-up is many times faster than a Unicode pattern.
const classes = new Uint8Array(0x110000);

function classOf(codePoint: number): number {
  return classes[codePoint] || classify(codePoint);
}

function classify(codePoint: number): number {
  // Half of a surrogate pair stays out of the table, where it would answer for the whole pair.
  if (codePoint >= 0xd800 && codePoint <= 0xdfff) return SEPARATOR;
  const character = String.fromCodePoint(codePoint);
  classes[codePoint] = RULES.find(([pattern]) => pattern.test(character))?.[1] ?? SPACED;
  return classes[codePoint];
}

function codePointAt(text: string, at: number): number {
  const unit = text.charCodeAt(at);
  return unit < 0xd800 ? unit : (text.codePointAt(at) ?? unit);
}

/** Where the character at `start` ends, with the marks that it carries. */
export function characterEnd(text: string, start: number, limit: number): number {
  let end = start;
  do end += codePointAt(text, end) > 0xffff ? 2 : 1;
  while (end < limit && classOf(codePointAt(text, end)) === MARK);
  return end;
}

export function isIdeographic(text: string, at: number): boolean {
  return classOf(codePointAt(text, at)) === IDEOGRAPHIC;
}

/** Whether a word is in Hangul or in a script without spaces. */
export function isDense(word: string): boolean {
  return classOf(codePointAt(word, 0)) > SPACED;
}

/** Visits each run of letters and digits of one class. One in a script without spaces is `cut` up first. */
export function visitRuns(
  text: string,
  visit: SpanVisitor,
  cut: (text: string, start: number, end: number, visit: SpanVisitor) => void,
): void {
  const { length } = text;
  let run = SEPARATOR;
  let start = 0;
  for (let at = 0; at <= length; at++) {
    const unit = at < length ? text.charCodeAt(at) : 0x20;
    if (classes[unit] === run) continue;
    const end = at;
    const codePoint = unit < 0xd800 ? unit : codePointAt(text, at);
    if (codePoint > 0xffff) at++;
    const found = classOf(codePoint);
    if (found === run || found === MARK) continue;
    if (run >= IDEOGRAPHIC) cut(text, start, end, visit);
    else if (run !== SEPARATOR) visit(text, start, end);
    run = found;
    start = end;
  }
}
