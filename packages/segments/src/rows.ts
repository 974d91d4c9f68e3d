import { bothSides, SIDES, type Side, type Sides } from '@isogloss/core';
import type { LinedUp } from './line-up.js';
import type { Point } from './model/bitext.js';
import type { Layout } from './text/layout.js';
import { onOneLine } from './text/scripts.js';

/** A row of an alignment. Each side is a slice of its document, but that a line break inside it is mended. */
export interface SentenceRow extends Sides<string> {
  /** Where each slice starts and ends, in UTF-16 code units. */
  readonly starts: Sides<number>;
  readonly ends: Sides<number>;
  /** The numbers of each side's sentences in their document, from 0. The empty side of an unpaired sentence has none. */
  readonly sentences: Sides<readonly number[]>;
  /** The probability that the pair is right, which includes that of its documents. An unpaired sentence has 0. */
  readonly score: number;
}

export function isPaired({ source, target }: Sides<string>): boolean {
  return source !== '' && target !== '';
}

/** Every sentence of two documents once, in order: in a pair that reaches the threshold, or alone. */
export function rowsOf({ layouts, path, evidence }: LinedUp, threshold: number): SentenceRow[] {
  const rows: SentenceRow[] = [];
  const readers = bothSides((side) => new SentenceReader(layouts[side]));
  const add = (ends: Partial<Point>, score: number): void => {
    const parts = bothSides((side) => readers[side].take(ends[side]));
    const each = <Key extends keyof Part>(key: Key): Sides<Part[Key]> =>
      bothSides((side) => parts[side][key]);
    rows.push({
      ...each('text'),
      starts: each('start'),
      ends: each('end'),
      sentences: each('sentences'),
      score,
    });
  };
  const addUnpaired = (side: Side, end: number): void => {
    while (readers[side].at < end) add({ [side]: readers[side].endOfSentence(end) }, 0);
  };
  for (const { from, to, probability } of path) {
    const score = probability * evidence.probability;
    if (score < threshold) continue;
    for (const side of SIDES) addUnpaired(side, from[side]);
    add(to, score);
  }
  for (const side of SIDES) addUnpaired(side, layouts[side].pieces.length);
  return rows;
}

interface Part {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly sentences: readonly number[];
}

/** Goes through a document's pieces. A sentence ends at a likely cut, and wherever a row ends. */
class SentenceReader {
  /** The next piece. */
  at = 0;
  readonly #layout: Layout;
  #sentences = 0;
  #end = 0;

  constructor(layout: Layout) {
    this.#layout = layout;
  }

  endOfSentence(limit: number): number {
    let end = this.at + 1;
    while (end < limit && this.#layout.pieces[end - 1].chance <= 0.5) end++;
    return end;
  }

  take(end = this.at): Part {
    if (end === this.at) return { text: '', start: this.#end, end: this.#end, sentences: [] };
    const { text, pieces, origin } = this.#layout;
    const [from, to] = [pieces[this.at].start, pieces[end - 1].end];
    const sentences: number[] = [];
    for (; this.at < end; this.at = this.endOfSentence(end)) sentences.push(this.#sentences++);
    this.#end = origin(to - 1) + 1;
    return { text: onOneLine(text.slice(from, to)), start: origin(from), end: this.#end, sentences };
  }
}
