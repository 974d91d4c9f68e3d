import { float64Schema, type Sides, z } from '@isogloss/core';
import { ROOT } from '../ngrams/trie.js';
import type { Option, Scored, Scorer } from '../search/scorer.js';
import { extendHash } from '../sequences.js';
import { addRow } from './feature-matrix.js';
import { type FeatureSpace, featureSpaceSchema, inverseCentredNorm } from './feature-space.js';
import {
  appendWord,
  EMPTY_PREFIX,
  forEachNewFeature,
  type Prefix,
  shorterFeature,
  weightOf,
} from './string-kernels.js';

/** W = Σ_i α_i φ̄(y_i) φ̄(x_i)ᵀ */
export type Mmr = Sides<FeatureSpace> & { readonly alpha: Float64Array };

export const mmrSchema: z.ZodType<Mmr> = z.object({
  source: featureSpaceSchema,
  target: featureSpaceSchema,
  alpha: float64Schema,
});

interface MmrState extends Scored {
  readonly prefix: Prefix;
  /** ⟨φ(y), μ⟩ */
  readonly meanDot: number;
  /** Σ_i c_ik ⟨φ(y), φ(y_i)⟩ for the k in `covered`, which is brought up to date when it is needed. */
  sum: number;
  covered: number;
}

/**
 * Score(x[1:k], y) = Σ_i α_i κ̄y(y_i, y) κ̄x(x_i, x[1:k]). With c_ik = α_i κ̄x(x_i, x[1:k]) / ‖φ(y_i) − μ‖,
 * that is Σ_i c_ik ⟨φ(y) − μ, φ(y_i) − μ⟩ / ‖φ(y) − μ‖. The sum over i is taken once for each n-gram
 * that the search meets, so a hypothesis only adds up the worth of its own n-grams.
 */
export function mmrScorer(model: Mmr, words: Int32Array): Scorer<MmrState> {
  const { kernel, mean, meanSquare, meanDots } = model.target;
  const width = words.length + 1;
  const coefficients = prefixCoefficients(model, words);
  const worthOf = featureWorth(model.target, coefficients, width);
  const [totals, offsets] = [new Float64Array(width), new Float64Array(width)];
  for (let i = 0; i < meanDots.length; i++) {
    for (let k = 1; k < width; k++) {
      totals[k] += coefficients[i * width + k];
      offsets[k] += coefficients[i * width + k] * (meanDots[i] - meanSquare);
    }
  }

  const extend = (state: MmrState, option: Option, covered: number): MmrState => {
    if (state.covered !== covered) {
      [state.sum, state.covered] = [0, covered];
      for (let at = state.prefix; at.previous; at = at.previous) state.sum += worthOf(at.feature)[covered];
    }
    let { prefix, meanDot, sum, key } = state;
    for (const word of option.words) {
      prefix = appendWord(kernel, prefix, word);
      sum += worthOf(prefix.feature)[covered];
      forEachNewFeature(kernel, prefix, (feature, value) => {
        meanDot += value * mean[feature];
      });
      key = extendHash(key, word);
    }
    const centred = sum - totals[covered] * meanDot - offsets[covered];
    const score = centred * inverseCentredNorm(prefix.squaredNorm, meanDot, meanSquare);
    return { score, key, prefix, meanDot, sum, covered };
  };
  const start = { score: 0, key: 0, prefix: EMPTY_PREFIX, meanDot: 0, sum: 0, covered: 0 };
  return {
    start,
    estimate: (option) => extend(start, option, option.to).score,
    extend: (state, option, _move, covered) => extend(state, option, covered),
    finish: (state) => state,
  };
}

/** training pairs × (words + 1): c_ik. */
function prefixCoefficients({ source, target, alpha }: Mmr, words: Int32Array): Float64Array {
  const width = words.length + 1;
  const coefficients = new Float64Array(alpha.length * width);
  const dots = new Float64Array(alpha.length);
  let [prefix, meanDot] = [EMPTY_PREFIX, 0];
  for (let k = 1; k < width; k++) {
    prefix = appendWord(source.kernel, prefix, words[k - 1]);
    forEachNewFeature(source.kernel, prefix, (feature, value) => {
      addRow(dots, source.postings, feature, value);
      meanDot += value * source.mean[feature];
    });
    const scale = inverseCentredNorm(prefix.squaredNorm, meanDot, source.meanSquare);
    const shift = source.meanSquare - meanDot;
    for (let i = 0; i < alpha.length; i++) {
      const kernel = (dots[i] - source.meanDots[i] + shift) * source.scales[i] * scale;
      coefficients[i * width + k] = alpha[i] * kernel * target.scales[i];
    }
  }
  return coefficients;
}

/** For each k, what a feature and the shorter ones that come with it add to Σ_i c_ik ⟨φ(y), φ(y_i)⟩. */
function featureWorth(
  { kernel, postings }: FeatureSpace,
  coefficients: Float64Array,
  width: number,
): (feature: number) => readonly number[] {
  const known = new Map<number, number[]>([[ROOT, Array.from(new Float64Array(width))]]);
  const worthOf = (feature: number): number[] => {
    const found = known.get(feature);
    if (found !== undefined) return found;
    const worth = worthOf(shorterFeature(kernel, feature)).slice();
    for (let at = postings.offsets[feature]; at < postings.offsets[feature + 1]; at++) {
      const row = postings.indices[at] * width;
      const value = weightOf(kernel, feature) * postings.values[at];
      for (let k = 1; k < width; k++) worth[k] += value * coefficients[row + k];
    }
    known.set(feature, worth);
    return worth;
  };
  return worthOf;
}
