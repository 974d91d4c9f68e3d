import { bothSides, SIDES, type Side, type Sides } from '@isogloss/core';
import type { LinedUp } from './line-up.js';
import type { Bead } from './model/bitext.js';
import { calibrated } from './search/doubt.js';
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

/** Every sentence of two documents once: in a pair that reaches the threshold, or alone before its side's next pair. */
export function rowsOf({ layouts, path, evidence }: LinedUp, threshold: number): SentenceRow[] {
  const scoreOf = ({ probability }: Bead): number => calibrated(probability) * evidence.probability;
  const pairs = path.filter((bead) => scoreOf(bead) >= threshold);
  const parts = bothSides((side) => partsOf(layouts[side], pairs, side));
  const rows: SentenceRow[] = [];
  const add = (given: Partial<Sides<Part>>, score: number): void => {
    const each = <Key extends keyof Part>(key: Key, absent: (end: number) => Part[Key]): Sides<Part[Key]> =>
      bothSides((side) => given[side]?.[key] ?? absent(rows.at(-1)?.ends[side] ?? 0));
    rows.push({
      ...each('text', () => ''),
      starts: each('start', (end) => end),
      ends: each('end', (end) => end),
      sentences: each('sentences', () => []),
      score,
    });
  };
  for (let at = 0; at <= pairs.length; at++) {
    for (const side of SIDES) for (const part of parts[side].before[at]) add({ [side]: part }, 0);
    if (at < pairs.length)
      add(
        bothSides((side) => parts[side].paired[at]),
        scoreOf(pairs[at]),
      );
  }
  return rows;
}

/** One side of each pair, and the unpaired sentences before it. Those after the last are one more entry. */
function partsOf(layout: Layout, pairs: readonly Bead[], side: Side): { paired: Part[]; before: Part[][] } {
  const reader = new SentenceReader(layout);
  const [paired, before]: [Part[], Part[][]] = [new Array(pairs.length), new Array(pairs.length + 1)];
  for (const at of [...pairs.keys()].sort((a, b) => pairs[a].from[side] - pairs[b].from[side])) {
    before[at] = reader.takeEach(pairs[at].from[side]);
    paired[at] = reader.take(pairs[at].to[side]);
  }
  before[pairs.length] = reader.takeEach(layout.pieces.length);
  return { paired, before };
}

interface Part {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly sentences: readonly number[];
}

/** Goes through a document's pieces. A sentence ends at a likely cut, and wherever a row ends. */
class SentenceReader {
  readonly #layout: Layout;
  /** The next piece. */
  #at = 0;
  #sentences = 0;

  constructor(layout: Layout) {
    this.#layout = layout;
  }

  /** The pieces up to `end` as one part. */
  take(end: number): Part {
    const { text, pieces, origin, lineNumbers } = this.#layout;
    const [from, to] = [pieces[this.#at].start, pieces[end - 1].end];
    const sentences: number[] = [];
    for (; this.#at < end; this.#at = this.#endOfSentence(end))
      sentences.push(lineNumbers?.[this.#at] ?? this.#sentences++);
    return { text: onOneLine(text.slice(from, to)), start: origin(from), end: origin(to - 1) + 1, sentences };
  }

  /** The same as a part for each sentence. */
  takeEach(end: number): Part[] {
    const parts: Part[] = [];
    while (this.#at < end) parts.push(this.take(this.#endOfSentence(end)));
    return parts;
  }

  #endOfSentence(limit: number): number {
    let end = this.#at + 1;
    while (end < limit && this.#layout.pieces[end - 1].chance <= 0.5) end++;
    return end;
  }
}
