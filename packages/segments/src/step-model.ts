import { bothSides, type Sides } from '@isogloss/core';
import type { Text } from './bitext.js';
import { LengthEvidence, spanOf } from './lengths.js';
import { type Counts, MOST_MERGED, noCounts, type Parameters, STEPS } from './steps.js';
import type { Evidence } from './word-evidence.js';

/** Both directions tell of the same words, and a sentence's words are not independent. */
const WORD_WEIGHT = 0.4;
/** Two neighbours that have each lost their mate are more alike than chance, and pass for a pair. */
const PAIR_COST = 0.7;

/** The weights of the steps through one pair of documents. A step is named by the point (i, j) where it ends. */
export class StepModel {
  readonly counts: Counts = noCounts();
  readonly #parameters: Parameters;
  readonly #words: Sides<Evidence>;
  readonly #lengths: LengthEvidence;
  /** For each boundary, how many sentences before it may be taken together. */
  readonly #reach: Sides<Uint8Array>;
  readonly #isBreak: Sides<Uint8Array>;

  constructor(texts: Sides<Text>, words: Sides<Evidence>, parameters: Parameters) {
    this.#parameters = parameters;
    this.#words = words;
    this.#lengths = new LengthEvidence(texts, parameters);
    this.#isBreak = bothSides((side) => Uint8Array.from([1, ...texts[side].endsLine]));
    this.#reach = bothSides((side) => {
      const reach = new Uint8Array(this.#isBreak[side].length);
      for (let at = 1; at < reach.length; at++)
        reach[at] = this.#isBreak[side][at - 1] ? 1 : Math.min(MOST_MERGED, reach[at - 1] + 1);
      return reach;
    });
  }

  /** No step joins sentences across a line break. */
  allows(step: number, i: number, j: number): boolean {
    return STEPS[step].source <= this.#reach.source[i] && STEPS[step].target <= this.#reach.target[j];
  }

  /** log P(step), plus the log ratio of its sentences as translations against as unrelated text. */
  logWeight(step: number, i: number, j: number): number {
    const { source, target } = STEPS[step];
    const prior = this.#parameters.steps[this.#layout(i - source, j - target) * STEPS.length + step];
    if (source === 0 || target === 0) return prior;
    let words = 0;
    for (let sentence = j - target; sentence < j; sentence++)
      words += this.#words.target(i, source, sentence);
    for (let sentence = i - source; sentence < i; sentence++)
      words += this.#words.source(j, target, sentence);
    const lengths = this.#lengths.logRatio(spanOf(i, source), spanOf(j, target));
    return prior + this.#parameters.endings[this.#layout(i, j)] + lengths + WORD_WEIGHT * words - PAIR_COST;
  }

  count(step: number, i: number, j: number, probability: number): void {
    const { source, target } = STEPS[step];
    this.counts.steps[this.#layout(i - source, j - target) * STEPS.length + step] += probability;
    if (source === 0 || target === 0) return;
    this.counts.endings[this.#layout(i, j)] += probability;
    this.#lengths.count(spanOf(i, source), spanOf(j, target), probability, this.counts.lengths);
  }

  #layout(i: number, j: number): number {
    return 2 * this.#isBreak.source[i] + this.#isBreak.target[j];
  }
}
