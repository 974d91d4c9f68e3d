import { ROOT } from '../ngrams/trie.js';
import type { Scored, Scorer } from '../search/scorer.js';
import { extendHash } from '../sequences.js';
import { addRow } from './feature-matrix.js';
import type { Ridge } from './ridge-fit.js';
import {
  appendWord,
  EMPTY_PREFIX,
  forEachNewFeature,
  type Prefix,
  shorterFeature,
} from './string-kernels.js';

interface RidgeState extends Scored {
  readonly prefix: Prefix;
}

/** v = Wᵀφ(x): how often the translation is expected to hold each n-gram. */
export function predictCounts({ kernels, boundaries, weights }: Ridge, words: Int32Array): Float64Array {
  const counts = new Float64Array(weights.columns);
  let prefix = EMPTY_PREFIX;
  for (const word of [boundaries.source, ...words, boundaries.source]) {
    prefix = appendWord(kernels.source, prefix, word);
    forEachNewFeature(kernels.source, prefix, (feature, value) => addRow(counts, weights, feature, value));
  }
  return counts;
}

/**
 * Score(y) = 2⟨v, φ(y)⟩ − ‖φ(y)‖², which is −‖φ(y) − v‖² but for a constant. A repeated n-gram scores
 * less, so only equal translations can be merged without risk. As one feature among many it may be told
 * to take that risk, and to merge all those that end alike.
 */
export function ridgeScorer(
  { kernels, boundaries }: Ridge,
  expected: Float64Array,
  merge: 'equal' | 'endings',
): Scorer<RidgeState> {
  const kernel = kernels.target;
  const append = (state: RidgeState, words: ArrayLike<number>): RidgeState => {
    let { score, key, prefix } = state;
    for (let at = 0; at < words.length; at++) {
      prefix = appendWord(kernel, prefix, words[at]);
      for (let feature = prefix.feature; feature !== ROOT; feature = shorterFeature(kernel, feature))
        score += 2 * expected[feature];
      key = merge === 'equal' ? extendHash(key, words[at]) : words[at];
    }
    return { score: score - (prefix.squaredNorm - state.prefix.squaredNorm), key, prefix };
  };
  const empty = { score: 0, key: 0, prefix: EMPTY_PREFIX };
  return {
    start: append(empty, [boundaries.target]),
    estimate: (option) => append(empty, option.words).score,
    extend: (state, option) => append(state, option.words),
    finish: (state) => append(state, [boundaries.target]),
  };
}
