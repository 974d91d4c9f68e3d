/** What a character is to the tokeniser. A run of one class is a word, or is cut into words. */
export const SEPARATOR = 1;
export const MARK = 2;
export const SPACED = 3;
/** Spaced, but its syllables are dense like ideographs, and its particles stick to foreign names. */
export const HANGUL = 4;
/** Han and kana. */
export const IDEOGRAPHIC = 5;
/** Alphabets that are written without spaces. */
export const SOUTHEAST_ASIAN = 6;

const RULES: readonly (readonly [RegExp, number])[] = [
  [/\p{M}/u, MARK],
  [/[^\p{L}\p{N}]/u, SEPARATOR],
  [/[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]/u, IDEOGRAPHIC],
  [/[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u, SOUTHEAST_ASIAN],
  [/\p{sc=Hangul}/u, HANGUL],
];

// Filled as characters are met: a look-up is many times faster than a Unicode pattern.
const classes = new Uint8Array(0x110000);

export function classOf(codePoint: number): number {
  return classes[codePoint] || classify(codePoint);
}

function classify(codePoint: number): number {
  const character = String.fromCodePoint(codePoint);
  classes[codePoint] = RULES.find(([pattern]) => pattern.test(character))?.[1] ?? SPACED;
  return classes[codePoint];
}

export function codePointAt(text: string, at: number): number {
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
