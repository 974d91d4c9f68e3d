import { bothSides, SIDES, type Sides } from '@isogloss/core';
import { lastAtMost } from '../sorted.js';
import type { Text } from './bitext.js';
import { DISCOUNT, type Lexicon } from './lexicon.js';

/** In sentences. */
const NEIGHBOURHOOD = 2;

/**
 * A lexicon without the examples near one source piece. With them, it would only confirm the last pass there, right
 * or wrong. The counts are this object's own, and the rest is shared.
 */
export class HeldOutLexicon {
  readonly whole: Lexicon;
  readonly counts: Int32Array;
  readonly occurrences: Sides<Int32Array>;
  readonly linked: Sides<Int32Array>;
  readonly #texts: Sides<Text>;
  #absent: number[] = [];
  #next = 0;

  constructor(whole: Lexicon, texts: Sides<Text>) {
    this.whole = whole;
    this.#texts = texts;
    this.counts = whole.counts.slice();
    this.occurrences = bothSides((side) => whole.occurrences[side].slice());
    this.linked = bothSides((side) => whole.linked[side].slice());
  }

  /** Puts all examples back, to go through the pieces of document d in order. */
  rewind(d: number): void {
    for (const example of this.#absent) this.#add(example, 1);
    this.#absent = [];
    this.#next = lastAtMost(this.whole.examples.from.source, this.#texts.source.documents[d] - 1) + 1;
  }

  leaveOut(d: number, row: number): void {
    const { documents, chances } = this.#texts.source;
    const { from, to } = this.whole.examples;
    let [first, last] = [documents[d] + row, documents[d] + row];
    for (let passed = 0.5; first > documents[d] && passed < NEIGHBOURHOOD; ) passed += chances[--first];
    for (let passed = 0.5; last + 1 < documents[d + 1] && passed < NEIGHBOURHOOD; ) passed += chances[last++];
    for (; this.#next < from.source.length && from.source[this.#next] <= last; this.#next++) {
      this.#add(this.#next, -1);
      this.#absent.push(this.#next);
    }
    for (const example of this.#absent) if (to.source[example] <= first) this.#add(example, 1);
    this.#absent = this.#absent.filter((example) => to.source[example] > first);
  }

  #add(example: number, sign: number): void {
    const { sources, targets, examples } = this.whole;
    for (const side of SIDES) {
      const { offsets, terms } = this.#texts[side];
      const [occurrences, end] = [this.occurrences[side], offsets[examples.to[side][example]]];
      for (let token = offsets[examples.from[side][example]]; token < end; token++)
        occurrences[terms[token]] += sign * examples.weights[example];
    }
    const { counts, linked } = this;
    for (let k = examples.starts[example]; k < examples.starts[example + 1]; k++) {
      const entry = examples.entries[k];
      const before = Math.max(DISCOUNT, counts[entry]);
      counts[entry] += sign * examples.counts[k];
      const change = Math.max(DISCOUNT, counts[entry]) - before;
      linked.source[sources[entry]] += change;
      linked.target[targets[entry]] += change;
    }
  }
}
