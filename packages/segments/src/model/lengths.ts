import { bothSides, type Side, type Sides } from '@isogloss/core';
import type { Text } from './bitext.js';
import type { Spans } from './spans.js';

/** The log ratio of a bead's lengths follows Student's t with 6 degrees of freedom. This is its density at 0. */
const DEGREES = 6;
const LOG_PEAK = Math.log(15 / (16 * Math.sqrt(DEGREES)));
/** Its squared scale is spread · (steady + perCharacter / L), for a mean length L (after Gale and Church, 1993). */
const VARIANCE = { steady: 0.02, perCharacter: 2.5 };
/**
 * No span is taken to be rarer than this, as a log density, for its length alone. Between doubtful cuts an odd length
 * is more a sign of a false cut than of a translation.
 */
const LEAST_LOG_DENSITY = { sure: -6, doubtful: -1 };

/** A lone sentence of length L, under this share S of its document's mean, weighs S / L times more. */
const SHORT = 0.4;

/** The usual log ratio of a target's length to its source's, and the scale of its variance. */
export type LengthRatio = { readonly logRatio: number; readonly spread: number };

/** Sums over beads, from which the next pass takes its `LengthRatio`. */
export type LengthSums = { precision: number; logRatios: number; squares: number; beads: number };

interface SpanLengths {
  /** In characters of the wordier language. */
  readonly lengths: Float64Array;
  readonly logLengths: Float64Array;
  /** Half the log density of the log length in any text. */
  readonly chances: Float64Array;
  /** The log length under which a sentence counts as short. */
  readonly logShort: number;
}

/** How much likelier two spans' lengths are for translations than for unrelated text. */
export class LengthEvidence {
  readonly source: SpanLengths;
  readonly target: SpanLengths;
  readonly #ratio: LengthRatio;

  constructor(texts: Sides<Text>, spans: Sides<Spans>, ratio: LengthRatio) {
    const units = {
      source: Math.exp(Math.max(0, ratio.logRatio)),
      target: Math.exp(Math.max(0, -ratio.logRatio)),
    };
    const lengths = bothSides((side) => spanLengths(texts[side], spans[side], units[side]));
    this.source = lengths.source;
    this.target = lengths.target;
    this.#ratio = ratio;
  }

  deviation(source: number, target: number): number {
    return this.target.logLengths[target] - this.source.logLengths[source];
  }

  logRatio(source: number, target: number): number {
    const variance = this.#ratio.spread * this.#variance(source, target);
    const tail = 1 + this.deviation(source, target) ** 2 / (DEGREES * variance);
    const cube = tail * tail * tail;
    return (
      LOG_PEAK -
      0.5 * Math.log(variance * cube * cube * tail) -
      this.source.chances[source] -
      this.target.chances[target]
    );
  }

  /** The shorter a sentence, the likelier it is to have no mate, as a caption or a stray mark has none. */
  brevity(side: Side, span: number): number {
    const { logShort, logLengths } = side === 'source' ? this.source : this.target;
    return Math.max(0, logShort - logLengths[span]);
  }

  /** The E step for Student's t: a bead far off counts less. */
  count(source: number, target: number, probability: number, sums: LengthSums): void {
    const [deviation, variance] = [this.deviation(source, target), this.#variance(source, target)];
    const square = deviation ** 2 / variance;
    const weight = (probability * (DEGREES + 1)) / (DEGREES + square / this.#ratio.spread);
    sums.precision += (probability * weight) / variance;
    sums.logRatios += ((probability * weight) / variance) * (this.#ratio.logRatio + deviation);
    sums.squares += weight * square;
    sums.beads += probability;
  }

  #variance(source: number, target: number): number {
    return (
      VARIANCE.steady +
      (2 * VARIANCE.perCharacter) / (this.source.lengths[source] + this.target.lengths[target])
    );
  }
}

function spanLengths(text: Text, { firsts, sentences }: Spans, unit: number): SpanLengths {
  const { characters, untranslated, chances: cuts } = text;
  const { shape, scale } = gammaOf(text);
  const logGammas = Array.from({ length: 8 }, (_, merged) => logGamma(Math.max(1, merged) * shape));
  const [lengths, logLengths, chances] = Array.from({ length: 3 }, () => new Float64Array(sentences.length));
  for (let end = 1; end < characters.length; end++) {
    for (let span = firsts[end], start = end - 1, length = 0; span < firsts[end + 1]; span++, start--) {
      // Untranslated text is in one language on both sides.
      length += (characters[start + 1] - characters[start]) * (untranslated[start] ? 1 : unit);
      lengths[span] = length;
      logLengths[span] = Math.log(length);
      const y = (characters[end] - characters[start]) / scale;
      const logDensity = sentences[span] * shape * Math.log(y) - y - logGammas[sentences[span]];
      const isDoubtful = cuts[end - 1] < 0.5 || (start > 0 && cuts[start - 1] < 0.5);
      chances[span] =
        Math.max(isDoubtful ? LEAST_LOG_DENSITY.doubtful : LEAST_LOG_DENSITY.sure, logDensity) / 2;
    }
  }
  return { lengths, logLengths, chances, logShort: Math.log(SHORT * shape * scale * unit) };
}

/** The gamma distribution of the lengths of a document's sentences, by moments. Five of shape 2 are added. */
function gammaOf({ characters, chances }: Text): { readonly shape: number; readonly scale: number } {
  let [count, squares, expected, start] = [0, 0, 0, characters[0]];
  for (const [piece, chance] of chances.entries()) {
    expected += chance;
    if (chance <= 0.5) continue;
    squares += (characters[piece + 1] - start) ** 2;
    start = characters[piece + 1];
    count++;
  }
  const total = characters[chances.length] - characters[0];
  const shape = (count + 5) / (count * ((squares * count) / total ** 2 - 1) + 5 / 2);
  return { shape, scale: total / expected / shape };
}

/** Stirling's series, after a shift that makes it good to five digits. */
function logGamma(x: number): number {
  if (x < 7) return logGamma(x + 1) - Math.log(x);
  return (x - 0.5) * Math.log(x) - x + 0.5 * Math.log(2 * Math.PI) + 1 / (12 * x);
}
