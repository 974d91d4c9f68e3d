import { hashText } from '@isogloss/core';
import anyAscii from 'any-ascii';

export interface Token {
  /** A hash of the form in which it is counted and compared. */
  readonly term: number;
  /** A hash of its first consonants, by which a name or a loan word is known in any script; 0 if it has too few. */
  readonly sound: number;
  /** The chance that another word has that sound. */
  readonly chance: number;
  /** Its characters, for the length of a text. */
  readonly length: number;
  /** A `word` has a small first letter, and a `name` a capital. A `closer` is a bracket or a quotation mark. */
  readonly kind: 'word' | 'name' | 'caseless' | 'number' | 'stop' | 'closer' | 'mark';
}

const IDEOGRAPHS = String.raw`\p{sc=Han}\p{sc=Hiragana}`;
const UNSPACED = String.raw`\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const KATAKANA = String.raw`\p{sc=Katakana}ー`;
const HANGUL = String.raw`\p{sc=Hangul}`;
const TOKEN = new RegExp(
  [
    String.raw`\p{Nd}+`,
    `[${IDEOGRAPHS}]`,
    `[${KATAKANA}]+`,
    `${HANGUL}+`,
    String.raw`((?:(?=[\p{L}\p{M}])[${UNSPACED}])+)`,
    String.raw`(?:(?![${IDEOGRAPHS}${UNSPACED}${KATAKANA}${HANGUL}])[\p{L}\p{M}])+`,
    String.raw`(?!(?<=\p{L})['’]\p{L})[^\s\p{C}་፡]`,
  ].join('|'),
  'gu',
);
const KINDS: readonly (readonly [Token['kind'], RegExp])[] = [
  ['name', /^\p{Lu}/u],
  ['word', /^(?!\p{sc=Georgian})\p{Ll}/u],
  ['caseless', /^\p{L}/u],
  ['number', /^\p{Nd}/u],
  ['stop', /^[\p{Sentence_Terminal}།។]/u],
  ['closer', /^[\p{Quotation_Mark}\p{Pe}]/u],
];

/** Inflected forms mostly agree in this many first letters; in Korean, syllables. */
const STEM = { letters: 5, syllables: 2 };
/** Longer texts are judged by their start. */
export const MOST_TOKENS = 600;
const TOKENS_KEPT = 200_000;

/** Consonants that languages and romanisations put for one another. */
const CONSONANTS = new Map(
  ['bpfvw', 'dt', 'gkqc', 'szxj', 'lr', 'm', 'n'].flatMap((group) =>
    [...group].map((letter) => [letter, group[0]]),
  ),
);

const known = new Map<string, Token>();

export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  for (const [written, unspaced] of text.normalize('NFKC').matchAll(TOKEN)) {
    if (unspaced === undefined) tokens.push(tokenOf(written));
    else for (const piece of overlappingPairs(unspaced)) tokens.push(tokenOf(piece));
    if (tokens.length >= MOST_TOKENS) break;
  }
  return tokens.slice(0, MOST_TOKENS);
}

/** In an alphabet without spaces, two letters with their marks stand in for a word. */
function overlappingPairs(run: string): string[] {
  const letters = run.match(/\P{M}\p{M}*/gu) ?? [];
  return letters.length < 2 ? [run] : letters.slice(1).map((letter, at) => letters[at] + letter);
}

function tokenOf(written: string): Token {
  let token = known.get(written);
  if (token === undefined) {
    if (known.size === TOKENS_KEPT) known.clear();
    token = describe(written);
    known.set(written, token);
  }
  return token;
}

function describe(written: string): Token {
  const kind = KINDS.find(([, pattern]) => pattern.test(written))?.[0] ?? 'mark';
  const isWord = /^\p{L}/u.test(written);
  const form = isWord
    ? stemOf(written)
    : /^\p{Quotation_Mark}/u.test(written)
      ? '"'
      : anyAscii(written).trim() || written;
  const consonants = isWord && written.length > 2 ? consonantsOf(written) : '';
  // Hashes of 30 bits stay small integers to the engine.
  return {
    term: hashText(form) >>> 2,
    sound: consonants.length >= 3 ? hashText(consonants) >>> 2 : 0,
    chance: 6 ** -consonants.length,
    length: written.length,
    kind,
  };
}

function stemOf(word: string): string {
  const letters = word
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g, '')
    .normalize();
  return [...letters].slice(0, /^\p{sc=Hangul}/u.test(word) ? STEM.syllables : STEM.letters).join('');
}

function consonantsOf(word: string): string {
  const classes = [...anyAscii(word).toLowerCase()].map((letter) => CONSONANTS.get(letter) ?? '');
  return classes
    .join('')
    .replace(/(.)\1+/g, '$1')
    .slice(0, 4);
}
