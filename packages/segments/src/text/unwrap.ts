import { eastAsianWidth } from 'get-east-asian-width';
import { lastAtMost } from '../sorted.js';
import { spaceBetween, UNSPACED } from './scripts.js';

/** A text whose wrapped lines are joined. */
export interface Unwrapped {
  readonly text: string;
  /** Where the character at a place of `text` stood before. */
  origin(place: number): number;
}

interface Line {
  /** Without the white space around it. */
  readonly text: string;
  readonly start: number;
  readonly indent: number;
  /** In columns, with the indent. */
  readonly width: number;
}

const ITEM = /^(?:[*+•◦▪‣·–—-]|o|\(?(?:\d{1,2}|[a-z])\)|\d{1,2}\.|[A-Z\d]{1,2}(?:\.\d+)+\.)\s/;
const DRAWING = /^[|│].*[|│]$|^[^\p{L}\p{N}]{4,}$/u;
const FIRST_WORD = new RegExp(`^(?:[${UNSPACED}].?|[^\\s${UNSPACED}]*)`, 'u');
/** Lines in a proportional font vary this much in their number of characters, though each fills the measure. */
const FULL = 0.85;
/** Narrower text is taken for verse or a list, and wider text for paragraphs. */
const MEASURES = { least: 36, most: 200 };

/**
 * Whether the text was broken at a fixed width: many of the lines that another follows fill that width and stop at no
 * punctuation. Verse fails the test by its capitals, or by the punctuation at the ends of its lines.
 */
export function isWrapped(text: string): boolean {
  const lines = linesOf(text);
  const measure = measureOf(lines);
  if (measure < MEASURES.least || measure > MEASURES.most) return false;
  const breaks = lines.flatMap((line, k) => (mayRunOn(line, lines[k + 1]) ? [[line, lines[k + 1]]] : []));
  const midSentence = breaks.filter(
    ([line, next]) =>
      fills(line, next, measure) && /[\p{L}\p{M}\p{N}-]$/u.test(line.text) && !/^\p{Lu}/u.test(next.text),
  );
  return midSentence.length >= Math.max(2, breaks.length / 3);
}

export function unwrap(text: string): Unwrapped {
  const lines = linesOf(text);
  const measure = measureOf(lines);
  const hyphenAt = hyphenMender(text);
  const parts: string[] = [];
  const starts = [0];
  for (const [k, line] of lines.entries()) {
    const next = lines[k + 1];
    const opensBlock = parts[k - 1]?.endsWith('\n') ?? true;
    const runsOn = mayRunOn(line, next) && keepsIndent(line, next, opensBlock);
    parts.push(
      runsOn && fills(line, next, measure)
        ? (hyphenAt(line.text, next.text) ?? line.text + joint(line.text, next.text))
        : line.text + (runsOn && line.width > measure / 2 && /^\p{Ll}/u.test(next.text) ? '\u2028' : '\n'),
    );
    starts.push(starts[k] + parts[k].length);
  }
  return {
    text: parts.join(''),
    origin(place) {
      const line = lastAtMost(starts, place);
      return lines[line].start + place - starts[line];
    },
  };
}

function linesOf(text: string): Line[] {
  return [...text.matchAll(/([^\n\r]*)(?:\r\n?|\n|$)/g)].map(({ 1: padded, index }) => {
    const line = padded.trim();
    const indent = padded.indexOf(line);
    return { text: line, start: index + indent, indent, width: indent + widthOf(line) };
  });
}

function widthOf(text: string): number {
  if (!/[\u0300-\uffff]/.test(text)) return text.length;
  let width = 0;
  for (const character of text.replace(/\p{Mn}/gu, ''))
    width += eastAsianWidth(character.codePointAt(0) ?? 0);
  return width;
}

/** The width of a full line. A few, such as those of code, may be longer. */
function measureOf(lines: readonly Line[]): number {
  const widths = Int32Array.from(
    lines.flatMap((line, k) => (mayRunOn(line, lines[k + 1]) ? [line.width] : [])),
  ).sort();
  return widths[Math.floor(0.9 * widths.length)] ?? 0;
}

function mayRunOn(line: Line, next: Line | undefined): boolean {
  if (next === undefined || [line, next].some(({ text }) => text === '' || DRAWING.test(text))) return false;
  // A dash or a number that wrapping brought to the start of a line is no item.
  return (
    !ITEM.test(next.text) ||
    (next.indent === line.indent && !ITEM.test(line.text) && /[\p{Ll},]$/u.test(line.text))
  );
}

/** The first line of a block may be indented, or hang out; the others keep in line. */
function keepsIndent(line: Line, next: Line, opensBlock: boolean): boolean {
  return opensBlock || next.indent === line.indent;
}

/** Whether the next word would not have fitted on the line. */
function fills(line: Line, next: Line, measure: number): boolean {
  return line.width + 1 + widthOf(FIRST_WORD.exec(next.text)?.[0] ?? '') > FULL * measure;
}

function joint(line: string, next: string): string {
  return /[^\s][/—]$/.test(line.slice(-2)) ? '' : spaceBetween(line, next);
}

/**
 * For a line that ends in a hyphen: the line as it runs on. The hyphen split a word, belongs to a compound, or stands
 * for an omitted part, as in "in- and output". The rest of the text shows which, or else what its maker's habit is.
 */
function hyphenMender(text: string): (line: string, next: string) => string | undefined {
  const lower = text.toLowerCase();
  const words = new Set(lower.match(/[\p{L}\p{M}]+/gu));
  const compounds = new Set(
    [...lower.matchAll(/(?<![\p{L}\p{M}])([\p{L}\p{M}]+)-(?=([\p{L}\p{M}]+))/gu)].map(
      ([, a, b]) => `${a}-${b}`,
    ),
  );
  const conjunctions = new Set(lower.match(/(?<=\p{L}- )\p{L}+/gu));
  const splits = [...lower.matchAll(/(?<![\p{L}\p{M}])([\p{L}\p{M}]+)-[ \r]*\n\s*([\p{L}\p{M}]+)/gu)];
  const count = (isKnown: (head: string, tail: string) => boolean): number =>
    splits.filter(([, head, tail]) => isKnown(head, tail)).length;
  const splitsWords = count((a, b) => words.has(a + b)) >= count((a, b) => compounds.has(`${a}-${b}`));
  return (line, next) => {
    if (line.endsWith('\u00ad')) return line.slice(0, -1);
    if (!/\S[-‐]$/.test(line.slice(-2))) return undefined;
    const head = /[\p{L}\p{M}]*(?=.$)/u.exec(line.slice(-64))?.[0].toLowerCase() ?? '';
    const tail = /^(?!\p{Lu})[\p{L}\p{M}]+/u.exec(next)?.[0].toLowerCase() ?? '';
    if (head === '' || tail === '' || compounds.has(`${head}-${tail}`)) return line;
    if (words.has(head + tail)) return line.slice(0, -1);
    if (conjunctions.has(tail)) return `${line} `;
    return splitsWords ? line.slice(0, -1) : line;
  };
}
