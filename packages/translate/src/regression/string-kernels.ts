import { float32Schema, z } from '@isogloss/core';
import { ABSENT, childOf, countNgrams, longestMatch, ROOT, type Trie, trieSchema } from '../ngrams/trie.js';
import { countOf, type Sequences, sequenceAt } from '../sequences.js';

// Both kernels are dot products of explicit features, one for each node of a trie, and both let a
// sentence grow a word at a time. A feature that training never saw only adds to the norm.

/** The blended spectrum kernel: φ_u(s) is how often the n-gram u occurs in s, for n up to `order`. */
type Spectrum = { readonly kind: 'spectrum'; readonly trie: Trie; readonly order: number };

/** The Fisher kernel of a finite state machine: φ_{u,a}(s) = tf((u, a), s) / √p_u(a). */
type Fsm = {
  readonly kind: 'fsm';
  readonly trie: Trie;
  /** For the n-gram ua, 1 / √p_u(a). */
  readonly weights: Float32Array;
  /** For a state u, the weight of a word that never followed it; 0 for an n-gram that is no state. */
  readonly unseenWeights: Float32Array;
};

export type StringKernel = Spectrum | Fsm;

export const stringKernelSchema: z.ZodType<StringKernel> = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('spectrum'), trie: trieSchema, order: z.int() }),
  z.object({
    kind: z.literal('fsm'),
    trie: trieSchema,
    weights: float32Schema,
    unseenWeights: float32Schema,
  }),
]);

/** A sentence so far, as a list that ends at its first word. */
export interface Prefix {
  readonly previous: Prefix | undefined;
  readonly word: number;
  /** The n-gram that the next word extends. */
  readonly context: number;
  /** The longest feature that the last word adds, or the root if training saw none. */
  readonly feature: number;
  /** ‖φ‖² */
  readonly squaredNorm: number;
}

export const EMPTY_PREFIX: Prefix = {
  previous: undefined,
  word: 0,
  context: ROOT,
  feature: ROOT,
  squaredNorm: 0,
};

export function fitSpectrum(corpus: Sequences, vocabulary: number, order: number): StringKernel {
  return { kind: 'spectrum', trie: countNgrams(corpus, vocabulary, order).trie, order };
}

/**
 * The states are the substrings of under `order` words that occur more than twice.
 * p_u(a) = (f_{u,a} + c) / (|A| · c + Σ_b f_{u,b}), where f counts the transitions in the corpus.
 */
export function fitFsm(
  corpus: Sequences,
  vocabulary: number,
  order: number,
  smoothing: number,
): StringKernel {
  const { trie, counts, levels } = countNgrams(corpus, vocabulary, order);
  const weights = new Float32Array(counts.length);
  const unseenWeights = weights.map((_, node) =>
    Number(node === ROOT || (node < levels[order] && counts[node] > 2)),
  );
  const kernel: Fsm = { kind: 'fsm', trie, weights, unseenWeights };

  const [transitions, visits] = [new Int32Array(counts.length), new Int32Array(counts.length)];
  for (let index = 0; index < countOf(corpus); index++) {
    let state = ROOT;
    for (const word of sequenceAt(corpus, index)) {
      visits[state]++;
      transitions[childOf(trie, state, word)]++;
      state = nextState(kernel, state, word);
    }
  }
  for (let state = 0; state < levels[order]; state++) {
    if (unseenWeights[state] === 0) continue;
    const weightOf = (count: number): number =>
      Math.sqrt((vocabulary * smoothing + visits[state]) / (count + smoothing));
    unseenWeights[state] = weightOf(0);
    for (let node = trie.children[state]; node < trie.children[state + 1]; node++)
      weights[node] = weightOf(transitions[node]);
  }
  return kernel;
}

function nextState({ trie, unseenWeights }: Fsm, state: number, word: number): number {
  let node = longestMatch(trie, state, word);
  while (unseenWeights[node] === 0) node = trie.suffixes[node];
  return node;
}

/** A feature that had the value n · w and gains w adds (2n + 1) · w² to ‖φ‖². */
export function appendWord(kernel: StringKernel, previous: Prefix, word: number): Prefix {
  if (kernel.kind === 'spectrum') {
    const feature = longestMatch(kernel.trie, previous.context, word);
    const squaredNorm = previous.squaredNorm + spectrumGrowth(previous, word, kernel.order);
    return { previous, word, context: feature, feature, squaredNorm };
  }
  const transition = childOf(kernel.trie, previous.context, word);
  const weight = transition === ABSENT ? kernel.unseenWeights[previous.context] : kernel.weights[transition];
  let repeats = 0;
  for (let at = previous; at.previous; at = at.previous) {
    if (at.word === word && at.previous.context === previous.context) repeats++;
  }
  return {
    previous,
    word,
    context: nextState(kernel, previous.context, word),
    feature: transition === ABSENT ? ROOT : transition,
    squaredNorm: previous.squaredNorm + (2 * repeats + 1) * weight * weight,
  };
}

/** 1 for each n-gram that the new word ends, and 2 for each time that one of them came before. */
function spectrumGrowth(previous: Prefix, word: number, order: number): number {
  let [length, repeats] = [1, 0];
  for (let at = previous; at.previous; at = at.previous) {
    length++;
    if (at.word !== word) continue;
    let shared = 1;
    for (
      let a = at.previous, b = previous;
      shared < order && a.previous && b.previous && a.word === b.word;
      shared++
    ) {
      a = a.previous;
      b = b.previous;
    }
    repeats += shared;
  }
  return Math.min(length, order) + 2 * repeats;
}

/** The next shorter feature that comes with this one, or the root. */
export function shorterFeature(kernel: StringKernel, feature: number): number {
  return kernel.kind === 'spectrum' ? kernel.trie.suffixes[feature] : ROOT;
}

export function weightOf(kernel: StringKernel, feature: number): number {
  return kernel.kind === 'spectrum' ? 1 : kernel.weights[feature];
}

/** Visits the features that the last word of a prefix adds. */
export function forEachNewFeature(
  kernel: StringKernel,
  prefix: Prefix,
  visit: (feature: number, value: number) => void,
): void {
  for (let feature = prefix.feature; feature !== ROOT; feature = shorterFeature(kernel, feature)) {
    visit(feature, weightOf(kernel, feature));
  }
}
