import { endsInStop } from './cuts.js';
import { linesAsPieces, type Piece, splitter } from './split-sentences.js';
import { isWrapped, type Unwrapped, unwrap } from './unwrap.js';

export const LINE_KINDS = ['paragraphs', 'sentences', 'wrapped'] as const;
/** What a line of a text is. */
export type LineKind = (typeof LINE_KINDS)[number];

/** A document in pieces, whose offsets count in `text`. */
export interface Layout extends Unwrapped {
  readonly lines: LineKind;
  readonly pieces: readonly Piece[];
  /** Where the user said that lines are sentences: each piece's line from 0, with the blank lines counted. */
  readonly lineNumbers?: readonly number[];
}

export interface LayoutOptions {
  readonly lines: LineKind | 'auto';
  readonly language: string;
  readonly abbreviations?: readonly string[];
}

/** Text that has a sentence on each line has a few headings too, and a few lines that its maker failed to cut. */
const SENTENCE_LINES = { leastWithStop: 0.75, mostWithCut: 0.1 };

/** The documents of one side. `auto` finds wrapping in each document, and sentences on lines in all the rest together. */
export function layOut(
  texts: readonly string[],
  { lines, language, abbreviations }: LayoutOptions,
): Layout[] {
  const verbatim = (text: string): Unwrapped => ({ text, origin: (place) => place });
  const bySentence = ({ text }: Pick<Layout, 'text'>): Layout => ({
    ...verbatim(text),
    lines: 'sentences',
    pieces: linesAsPieces(text),
  });
  if (lines === 'sentences')
    return texts.map((text) => ({ ...bySentence({ text }), lineNumbers: numbersOfLines(text) }));
  const split = splitter(texts, language, abbreviations);
  const layouts = texts.map((text): Layout => {
    const wraps = lines === 'wrapped' || (lines === 'auto' && isWrapped(text));
    const read = wraps ? unwrap(text) : verbatim(text);
    return { ...read, lines: wraps ? 'wrapped' : 'paragraphs', pieces: split(read.text) };
  });
  const plain = layouts.filter((layout) => layout.lines === 'paragraphs');
  if (lines !== 'auto' || !hasSentencesOnLines(plain)) return layouts;
  return layouts.map((layout) => (layout.lines === 'paragraphs' ? bySentence(layout) : layout));
}

function numbersOfLines(text: string): number[] {
  const lines = text.split(/\r\n|[\n\v\f\r\u0085\u2028\u2029]/);
  return lines.flatMap((line, number) => (line.trim() === '' ? [] : [number]));
}

function hasSentencesOnLines(layouts: readonly Layout[]): boolean {
  let [lines, withStop, cuts] = [0, 0, 0];
  for (const { text, pieces } of layouts) {
    if (text.includes('\u2028')) return false;
    for (const piece of pieces) {
      if (!piece.endsLine) cuts += Number(piece.chance > 0.5);
      else {
        lines++;
        withStop += Number(endsInStop(piece.text) || /[:;：；]$/.test(piece.text));
      }
    }
  }
  // Documents of one line each show nothing of their maker's habit.
  return (
    lines >= 2 * layouts.length &&
    withStop >= SENTENCE_LINES.leastWithStop * lines &&
    cuts <= SENTENCE_LINES.mostWithCut * lines
  );
}
