import { float32Schema, z } from '@isogloss/core';
import { bounded, type Sequences } from '../sequences.js';
import { ABSENT, type CountedTrie, childOf, countNgrams, ROOT, type Trie, trieSchema } from './trie.js';

/** An n-gram model in back-off form, with natural logarithms. */
export type LanguageModel = {
  readonly trie: Trie;
  /** The id that stands before and after each sentence. */
  readonly boundary: number;
  /** ln p(last word | the others). At the root, that of a word under the uniform distribution. */
  readonly logProbabilities: Float32Array;
  /** ln γ, the weight of the shorter context; 0 for an n-gram that nothing follows. */
  readonly logBackoffs: Float32Array;
};

export const languageModelSchema: z.ZodType<LanguageModel> = z.object({
  trie: trieSchema,
  boundary: z.int(),
  logProbabilities: float32Schema,
  logBackoffs: float32Schema,
});

/**
 * Interpolated, modified Kneser-Ney (Chen and Goodman 1998):
 * p(w | h) = (a(hw) − D(a(hw))) / Σ_v a(hv) + γ(h) · p(w | h without its first word).
 */
export function fitLanguageModel(corpus: Sequences, vocabulary: number, order: number): LanguageModel {
  const counted = countNgrams(bounded(corpus, vocabulary), vocabulary + 1, order);
  const { trie, levels } = counted;
  const adjusted = adjustedCounts(counted);
  const probabilities = new Float64Array(adjusted.length);
  const logBackoffs = new Float32Array(adjusted.length);
  // One share for each word, one for the boundary, and one for all unknown words.
  probabilities[ROOT] = 1 / (vocabulary + 2);

  for (let length = 0; length < order; length++) {
    const discounts = discountsOf(adjusted.subarray(levels[length + 1], levels[length + 2]));
    for (let context = levels[length]; context < levels[length + 1]; context++) {
      const [first, end] = [trie.children[context], trie.children[context + 1]];
      let [total, freed] = [0, 0];
      for (let node = first; node < end; node++) {
        total += adjusted[node];
        freed += discounts[Math.min(3, adjusted[node])];
      }
      if (total === 0) continue;
      logBackoffs[context] = Math.log(freed / total);
      for (let node = first; node < end; node++) {
        const kept = adjusted[node] - discounts[Math.min(3, adjusted[node])];
        probabilities[node] = (kept + freed * probabilities[trie.suffixes[node]]) / total;
      }
    }
  }
  return {
    trie,
    boundary: vocabulary,
    logProbabilities: new Float32Array(probabilities.map(Math.log)),
    logBackoffs,
  };
}

/** How many words precede each n-gram; or, where none can, how often it occurs. */
function adjustedCounts({ trie, counts }: CountedTrie): Int32Array {
  const preceding = new Int32Array(counts.length);
  for (const suffix of trie.suffixes) preceding[suffix]++;
  return preceding.map((count, node) => count || counts[node]);
}

/** D(k) = k − (k + 1) · Y · n_{k+1} / n_k with Y = n₁ / (n₁ + 2n₂), for k up to 3. */
function discountsOf(counts: Int32Array): number[] {
  const n = [0, 0, 0, 0, 0];
  for (const count of counts) if (count <= 4) n[count]++;
  const y = n[1] / (n[1] + 2 * n[2]);
  const estimates = [1, 2, 3].map((k) => k - ((k + 1) * y * n[k + 1]) / n[k]);
  // A tiny corpus, or a tiny alphabet, has too few rare n-grams to estimate from.
  return estimates.every((discount, k) => discount > 0 && discount < k + 1)
    ? [0, ...estimates]
    : [0, 0.5, 1, 1.5];
}

/** The log-probability of some words, and the longest end of them that can still matter. */
export interface Reading {
  readonly score: number;
  readonly key: number;
}

export const NO_CONTEXT: Reading = { score: 0, key: ROOT };

export function startReading({ boundary }: LanguageModel): Reading {
  return { score: 0, key: boundary + 1 };
}

export function read(model: LanguageModel, before: Reading, words: ArrayLike<number>): Reading {
  const { trie, logProbabilities, logBackoffs } = model;
  let { score, key: context } = before;
  for (let at = 0; at < words.length; at++) {
    let node = childOf(trie, context, words[at]);
    while (node === ABSENT) {
      score += logBackoffs[context];
      if (context === ROOT) break;
      context = trie.suffixes[context];
      node = childOf(trie, context, words[at]);
    }
    if (node !== ABSENT) context = node;
    score += logProbabilities[context];
    while (context !== ROOT && logBackoffs[context] === 0) context = trie.suffixes[context];
  }
  return { score, key: context };
}
