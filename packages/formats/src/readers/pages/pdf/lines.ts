import { IDEOGRAPHIC } from '../paragraphs.js';
import { asShown, inScript } from '../shown.js';
import { lengthOf, type Span, usualSize } from './spans.js';

/** A line of a column or of a table's cell. Lengths in this folder are in ems: multiples of the size of type. */
export type Line = Span;

/** Wider than a space or the gap after a heading's number, and no wider than what LaTeX leaves between cells. */
const CELL_GAP = 1.15;
const SPACE = 0.15;
const FLUSH = 0.1;
const WORD = /[\p{L}\p{N}]/u;
/** What starts an item of a list, or a numbered heading, however far from the text. */
const LABEL = /^(?:\(?[\da-z]{1,3}[.)]|[\dA-Z]{1,2}(?:\.\d+)+\.?|[^\p{L}\p{N}])$/u;

/** Justifying spreads ideographs apart, which looks like a space between each two. */
const SPREAD = new RegExp(`(?<=${IDEOGRAPHIC.source}) (?=${IDEOGRAPHIC.source})`, 'gu');

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/u;

export function isRightToLeft(spans: readonly Span[]): boolean {
  return lengthOf(spans.filter(({ text }) => RIGHT_TO_LEFT.test(text))) > lengthOf(spans) / 2;
}

/** So that every later step may take it that lines start on the left. */
export function mirrored(span: Span): Span {
  return { ...span, left: -span.right, right: -span.left };
}

/** Lines keep the order in which they are drawn, which is how they were written: a table goes cell by cell. */
export function linesOf(spans: readonly Span[], isMirrored: boolean): Line[] {
  const rows = rowsOf(spans).map(cellsOf);
  return rows
    .flatMap((cells, index) =>
      cells.length > 1 && isJustifiedWith(cells.flat(), rows[index - 1]) ? [cells.flat()] : cells,
    )
    .map((cell) => joined(cell, isMirrored));
}

/** A justified line of few words has gaps as wide as a table's, but both its ends are flush with the line above. */
function isJustifiedWith(row: readonly Word[], above: readonly Word[][] = []): boolean {
  // So is a line of a table of contents, with its page.
  if (above.length !== 1 || /^\d+$/.test(row[row.length - 1].text)) return false;
  const [line] = above;
  const [{ left, baseline, size }, { right }] = [row[0], row[row.length - 1]];
  const offsets = [left - line[0].left, right - line[line.length - 1].right];
  return offsets.every((offset) => Math.abs(offset) < FLUSH * size) && baseline - line[0].baseline < 2 * size;
}

/** A span without its white space, and whether there was any before it. */
interface Word extends Span {
  readonly isAfterSpace: boolean;
}

function rowsOf(spans: readonly Span[]): Word[][] {
  const rows: Span[][] = [];
  let largest: Span | undefined;
  for (const span of spans) {
    const reach = 0.6 * Math.max(span.size, largest?.size ?? 0);
    if (largest !== undefined && Math.abs(span.baseline - largest.baseline) < reach) rows.at(-1)?.push(span);
    else if (span.text.trim() === '') continue;
    else {
      rows.push([span]);
      largest = span;
    }
    if (span.size > largest.size) largest = span;
  }
  return rows.map((row) => wordsOf(row.sort((a, b) => a.left - b.left)));
}

function wordsOf(row: readonly Span[]): Word[] {
  const words: Word[] = [];
  for (const [index, span] of row.entries()) {
    const before = words.at(-1);
    // Some programs make bold by drawing twice.
    const isRepeat = before?.text === span.text && span.left - before.left < (span.right - span.left) / 4;
    if (span.text.trim() === '' || isRepeat) continue;
    const hasGap = before !== undefined && span.left - before.right > SPACE * span.size;
    words.push({
      ...span,
      isAfterSpace: hasGap || (row[index - 1]?.text.trim() === '' && span.left > (before?.right ?? 0)),
    });
  }
  return words;
}

function cellsOf(row: readonly Word[]): Word[][] {
  const gaps = row.map((word, index) => {
    const before = row[index - 1];
    if (before === undefined || !WORD.test(word.text) || (before.isMonospaced && word.isMonospaced)) return 0;
    return index === 1 && LABEL.test(before.text)
      ? 0
      : (word.left - before.right) / Math.max(word.size, before.size);
  });
  const wide = gaps.filter((gap) => gap > CELL_GAP);
  // A justified line may be stretched that far, but then all its gaps are alike.
  const isAlike = (gap: number): boolean => Math.abs(gap - wide[0]) < 0.1;
  const isStretched = wide.every(isAlike) && gaps.filter(isAlike).length > 1;
  const cells: Word[][] = [];
  for (const [index, word] of row.entries()) {
    // A cell that is too narrow for its text overlaps the next.
    if (index === 0 || gaps[index] < -CELL_GAP || (gaps[index] > CELL_GAP && !isStretched)) cells.push([]);
    cells.at(-1)?.push(word);
  }
  return cells;
}

function joined(words: readonly Word[], isMirrored: boolean): Line {
  const size = usualSize(words);
  const { baseline } = words.find((word) => Math.abs(word.size - size) < 0.1) ?? words[0];
  const pieces = words.flatMap((word) => {
    const rise = word.size < 0.85 * size ? (baseline - word.baseline) / size : 0;
    const text = word.text.replace(/[\uf020-\uf0ff]/g, (symbol) => asShown(symbol, { symbol: true }));
    return [
      word.isAfterSpace ? ' ' : '',
      Math.abs(rise) > 0.1 ? inScript(text, rise > 0 ? 'super' : 'sub') : text,
    ];
  });
  return {
    text: (isMirrored ? inLogicalOrder(pieces) : pieces).join('').replace(SPREAD, '').trim(),
    left: words[0].left,
    right: words.reduce((most, { right }) => Math.max(most, right), words[0].right),
    baseline,
    size,
    font: words.every(({ font }) => font === words[0].font) ? words[0].font : undefined,
    isMonospaced: words.every(({ isMonospaced }) => isMonospaced),
  };
}

/** In a line that is read from the right, a stretch of Latin words or numbers is still read from the left. */
function inLogicalOrder(pieces: readonly string[]): string[] {
  const ordered = pieces.map((piece) => (WORD.test(piece) ? piece : [...piece].reverse().join('')));
  let [first, last] = [-1, -1];
  for (const [index, piece] of [...pieces, 'א'].entries()) {
    if (RIGHT_TO_LEFT.test(piece)) {
      if (first >= 0) ordered.splice(first, last + 1 - first, ...pieces.slice(first, last + 1).reverse());
      first = -1;
    } else if (WORD.test(piece)) [first, last] = [first < 0 ? index : first, index];
  }
  return ordered;
}
