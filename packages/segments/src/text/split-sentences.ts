import { habitsOf } from './abbreviations.js';
import { type CutRules, cutsIn, endsInStop } from './cuts.js';
import { alwaysDotted, CHANCE } from './dots.js';

/** `text` is the slice from `start` to `end` of what was split. */
export interface SentenceSpan {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly endsLine: boolean;
}

/** The text between two neighbouring cuts: a sentence, or a part of one if a cut is false. */
export interface Piece extends SentenceSpan {
  /** The chance that a sentence ends with it. */
  readonly chance: number;
  readonly isUnmarked?: boolean;
}

/** U+2028, a break typed inside a paragraph, is no end of one. */
const PARAGRAPHS = /[^\n\v\f\r\u0085\u2029]+/g;
export const LINES = /[^\n\v\f\r\u0085\u2028\u2029]+/g;

/** Thai puts a space between clauses too, so with no other side to ask, a short piece is taken for a clause. */
const SHORTEST_UNMARKED = 40;

/** Sentences as slices of the text, without the white space around them. None crosses a line break. */
export function splitSentences(text: string, language = ''): SentenceSpan[] {
  const sentences: SentenceSpan[] = [];
  let from: number | undefined;
  for (const { start, end, endsLine, chance, isUnmarked } of splitter([text], language)(text, LINES)) {
    from ??= start;
    if (isUnmarked ? end - from < SHORTEST_UNMARKED : chance < 0.5) continue;
    sentences.push({ text: text.slice(from, end), start: from, end, endsLine });
    from = undefined;
  }
  return sentences;
}

/** Cuts texts into pieces, knowing the abbreviations that `texts` show. */
export function splitter(
  texts: readonly string[],
  language: string,
  abbreviations?: readonly string[],
): (text: string, paragraphs?: RegExp) => Piece[] {
  const habits = { ...habitsOf(language, abbreviations), dotted: alwaysDotted(texts) };
  return (text, paragraphs = PARAGRAPHS) => {
    const rules = { ...habits, hasCapitals: /(^|[.?!] |\n)\p{Lu}/u.test(text) };
    return [...text.matchAll(paragraphs)].flatMap(({ 0: paragraph, index }) =>
      piecesOf(paragraph, index, rules),
    );
  };
}

function piecesOf(padded: string, offset: number, rules: CutRules): Piece[] {
  const paragraph = padded.trimEnd();
  // With no stop at the end, these are lines of an address or a list, and no sentence runs across them.
  if (paragraph.includes('\u2028') && !endsInStop(paragraph) && !paragraph.endsWith(':'))
    return [...paragraph.matchAll(LINES)].flatMap(({ 0: line, index }) =>
      piecesOf(line, offset + index, rules),
    );
  let from = 0;
  return [...cutsIn(paragraph, rules), { at: paragraph.length, chance: CHANCE.sure }].flatMap(
    ({ at, ...cut }) => {
      const text = paragraph.slice(from, at).trimStart();
      from = at;
      const end = offset + at;
      return text === ''
        ? []
        : [{ text, start: end - text.length, end, endsLine: at === paragraph.length, ...cut }];
    },
  );
}

/** Each line whole, as a sentence that may be merged with its neighbours. */
export function linesAsPieces(text: string): Piece[] {
  return [...text.matchAll(LINES)].flatMap(({ 0: padded, index }) => {
    const line = padded.trim();
    const start = index + padded.indexOf(line);
    const chance = /[,;:，；：、][\s"”»]*$/.test(line.slice(-4)) ? CHANCE.likely : CHANCE.sure;
    return line === '' ? [] : [{ text: line, start, end: start + line.length, endsLine: false, chance }];
  });
}
