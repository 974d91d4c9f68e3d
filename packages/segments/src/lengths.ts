import type { Sides } from '@isogloss/core';
import type { Text } from './bitext.js';
import { MOST_MERGED, type Parameters } from './steps.js';

/** The mean size of the log ratio of two unrelated sentences' lengths. */
const CHANCE_SPREAD = 0.9;
/** Characters added to every length, since one word says little about the length of its translation. */
const PADDING = 4;
/** Beyond about this many characters, the ratio grows no steadier. */
const STEADY_LENGTH = 200;

/**
 * After Gale and Church (1993), with heavier tails: the log ratio of a pair's lengths follows a Laplace
 * distribution, whose scale shrinks with the root of the length. A span is named by `spanOf`.
 */
export class LengthEvidence {
  readonly #source: Spans;
  readonly #target: Spans;
  readonly #spread: number;
  readonly #peak: number;

  constructor({ source, target }: Sides<Text>, { logRatio, spread }: Parameters) {
    this.#source = spansOf(source, Math.exp(logRatio / 2));
    this.#target = spansOf(target, Math.exp(-logRatio / 2));
    this.#spread = spread;
    this.#peak = Math.log(CHANCE_SPREAD / spread);
  }

  logRatio(source: number, target: number): number {
    const steepness = Math.max(0, this.#sharpness(source, target) / this.#spread - 1 / CHANCE_SPREAD);
    const peak = this.#peak + this.#source.logSharpness[source] + this.#target.logSharpness[target];
    return Math.max(0, peak) - steepness * Math.abs(this.#deviation(source, target));
  }

  count(source: number, target: number, probability: number, sums: Float64Array): void {
    const [sharpness, deviation] = [this.#sharpness(source, target), this.#deviation(source, target)];
    sums[0] += probability * sharpness ** 2;
    sums[1] += probability * sharpness ** 2 * deviation;
    sums[2] += probability * sharpness * Math.abs(deviation);
  }

  #deviation(source: number, target: number): number {
    return this.#target.logLength[target] - this.#source.logLength[source];
  }

  #sharpness(source: number, target: number): number {
    return this.#source.sharpness[source] * this.#target.sharpness[target];
  }
}

/** The `merged` sentences before a boundary. */
export function spanOf(boundary: number, merged: number): number {
  return MOST_MERGED * boundary - merged;
}

/**
 * A first guess at the log ratio. A missing chapter upsets that of the whole texts, and other habits of
 * punctuation that of the mean sentences. Either fault is likelier to lead away from 0 than towards it.
 */
export function guessLogRatio({ source, target }: Sides<Text>): number {
  const [from, to] = [source, target].map(({ lengths }) => lengths.reduce((sum, length) => sum + length, 1));
  const ofTexts = Math.log(to / from);
  const ofSentences = ofTexts - Math.log((target.lengths.length + 1) / (source.lengths.length + 1));
  return Math.abs(ofTexts) < Math.abs(ofSentences) ? ofTexts : ofSentences;
}

interface Spans {
  readonly logLength: Float64Array;
  /** This side's factor of the inverse scale. */
  readonly sharpness: Float64Array;
  readonly logSharpness: Float64Array;
}

function spansOf({ lengths }: Text, scale: number): Spans {
  const padded = new Float64Array(MOST_MERGED * lengths.length).fill(PADDING);
  for (let boundary = 1; boundary <= lengths.length; boundary++) {
    for (let [merged, length] = [1, -1]; merged <= Math.min(MOST_MERGED, boundary); merged++) {
      length += lengths[boundary - merged] + 1;
      padded[spanOf(boundary, merged)] += scale * length;
    }
  }
  const sharpness = padded.map((length) => (1 / length + 1 / STEADY_LENGTH) ** -0.25);
  return { logLength: padded.map(Math.log), sharpness, logSharpness: sharpness.map(Math.log) };
}
