import { int32Schema, z } from '@isogloss/core';
import { countOf, lowerBound, type Sequences } from '../sequences.js';

/**
 * The n-grams of a corpus, numbered by length and then by their words. Node 0 is the empty n-gram, and
 * node w + 1 is word w, seen or not. The extensions of a node are `children[node]` to `children[node + 1]`.
 */
export type Trie = {
  /** The last word of each n-gram. */
  readonly words: Int32Array;
  readonly children: Int32Array;
  /** The n-gram without its first word. */
  readonly suffixes: Int32Array;
};

export const trieSchema: z.ZodType<Trie> = z.object({
  words: int32Schema,
  children: int32Schema,
  suffixes: int32Schema,
});

export interface CountedTrie {
  readonly trie: Trie;
  readonly counts: Int32Array;
  /** The n-grams of n words are the nodes from `levels[n]` to `levels[n + 1]`. */
  readonly levels: readonly number[];
}

export const ROOT = 0;
export const ABSENT = -1;

/** The n-gram followed by a word. A negative word is one from outside the vocabulary. */
export function childOf({ words, children }: Trie, node: number, word: number): number {
  if (node === ROOT) return word < 0 ? ABSENT : word + 1;
  const end = children[node + 1];
  const child = lowerBound(words, children[node], end, word);
  return child < end && words[child] === word ? child : ABSENT;
}

/** The longest n-gram in the trie that ends the n-gram `context` followed by `word`, or the root. */
export function longestMatch(trie: Trie, context: number, word: number): number {
  if (word < 0) return ROOT;
  for (let node = context; ; node = trie.suffixes[node]) {
    const child = childOf(trie, node, word);
    if (child !== ABSENT) return child;
  }
}

/** Counts the n-grams of up to `order` words, whose ids are below `alphabet`. */
export function countNgrams(corpus: Sequences, alphabet: number, order: number): CountedTrie {
  const capacity = 1 + alphabet + corpus.ids.length * (order - 1);
  const [words, suffixes, counts, children] = Array.from({ length: 4 }, () => new Int32Array(capacity + 1));
  const trie = { words, children, suffixes };
  const levels = [0, 1, 1 + alphabet];
  for (let word = 0; word < alphabet; word++) words[word + 1] = word;
  for (const word of corpus.ids) counts[word + 1]++;
  children[ROOT] = 1;

  /** The n-gram of the last level that ends at each position. */
  let ending = corpus.ids.map((word) => word + 1);
  for (let length = 2; length <= order; length++) {
    const parents = shifted(ending, corpus);
    const keys = new Float64Array(parents.length)
      .map((_, at) => parents[at] * alphabet + corpus.ids[at])
      .sort();
    let [size, parent] = [levels[length], levels[length - 1]];
    for (let k = 0; k < keys.length; k++) {
      if (keys[k] < 0 || keys[k] === keys[k - 1]) continue;
      while (parent * alphabet <= keys[k]) children[parent++] = size;
      words[size++] = keys[k] % alphabet;
    }
    children.fill(size, parent, levels[length] + 1);
    levels.push(size);
    ending = ending.map((suffix, at) => {
      if (parents[at] === ABSENT) return ABSENT;
      const node = childOf(trie, parents[at], corpus.ids[at]);
      suffixes[node] = suffix;
      counts[node]++;
      return node;
    });
  }
  const size = levels[order + 1];
  children.fill(size, levels[order], size + 1);
  return {
    trie: {
      words: words.slice(0, size),
      children: children.slice(0, size + 1),
      suffixes: suffixes.slice(0, size),
    },
    counts: counts.slice(0, size),
    levels,
  };
}

/** For each position, the value at the position before it in the same sequence. */
function shifted(values: Int32Array, corpus: Sequences): Int32Array {
  const before = values.slice().copyWithin(1, 0);
  for (let index = 0; index < countOf(corpus); index++) before[corpus.offsets[index]] = ABSENT;
  return before;
}
