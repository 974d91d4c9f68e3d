/** A word or a mark, as it stood in a text. */
export interface Piece {
  /** In lower case, with one spelling for apostrophes. Translators see only this. */
  readonly word: string;
  readonly surface: string;
  /** Whether no space came before it. */
  readonly attached: boolean;
}

/** Stands for a hyphen inside a word, which is spaced and translated unlike a dash. */
export const INNER_HYPHEN = '\u2010';

const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const UNSPACED_LETTER = String.raw`(?=[\p{L}\p{M}])[${UNSPACED}]`;
const LETTER = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}_]|[\u0300-\u036f\u200c\u200d]|(?![${UNSPACED}])\p{M})`;

const PIECE = new RegExp(
  [
    // The segmenter is quadratic, so it gets short runs. Every other repeat is bounded to spare the stack.
    `(?<unspaced>(?:${UNSPACED_LETTER}){1,200})`,
    String.raw`[a-z]{2,10}://[!-~]{0,2000}[\w/=]`,
    // An elided word keeps its apostrophe: l', qu', it'.
    String.raw`\p{L}{1,2}['’](?= ?\p{L})`,
    // Codes, figures and addresses stay whole: A5-0123/2000, 12,5, 10:30, me@example.org.
    String.raw`${LETTER}{1,1000}(?:(?:[.@]|(?<=\p{N})[-/,:](?=\p{N})|-(?=\p{N}))(?!(?<=\p{Ll}\.)\p{Lu})${LETTER}{1,1000}){0,20}`,
    String.raw`\.{2,10}`,
    String.raw`\p{Regional_Indicator}{2}`,
    String.raw`\S(?:[\p{M}\p{Emoji_Modifier}]|\u200d\S){0,20}`,
  ].join('|'),
  'gu',
);
const UNSPACED_WORD = new RegExp(`^${UNSPACED_LETTER}`, 'u');
const WORDLIKE = /[\p{L}\p{N}]/u;

let segmenter: Intl.Segmenter | undefined;

export function isMark(word: string): boolean {
  return !WORDLIKE.test(word);
}

export function isUnspaced(word: string): boolean {
  return UNSPACED_WORD.test(word);
}

/** Only Turkish and Azerbaijani pair their letters otherwise: I with ı, and İ with i. */
export function caseLocale(language: string): string {
  return /^(tr|az)\b/i.test(language) ? 'tr' : 'en';
}

/** Unlike the tokenisers for search, this one loses nothing but the white space. */
export function splitPieces(text: string, language: string): Piece[] {
  const clean = text.normalize().replace(/[\u00ad\ufeff]/g, '');
  const isTurkic = caseLocale(language) === 'tr';
  const pieces: Piece[] = [];
  let end = -1;
  for (const { 0: found, index, groups } of clean.matchAll(PIECE)) {
    for (const [k, surface] of (groups?.unspaced ? segment(found) : [found]).entries()) {
      const isInner = surface === '-' && !isMark(clean[index - 1] ?? '') && !isMark(clean[index + 1] ?? '');
      const lower = isTurkic ? surface.toLocaleLowerCase('tr') : surface.toLowerCase();
      pieces.push({
        word: isInner ? INNER_HYPHEN : lower.replace('’', "'"),
        surface,
        attached: k > 0 || index === end,
      });
    }
    end = index + found.length;
  }
  return pieces;
}

function segment(run: string): string[] {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
  return Array.from(segmenter.segment(run), ({ segment: word }) => word);
}

/** A text as the words and marks that translators work on. */
export function splitWords(text: string, language: string): string[] {
  return splitPieces(text, language).map(({ word }) => word);
}
