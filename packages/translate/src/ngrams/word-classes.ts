import { bounded, type Sequences } from '../sequences.js';
import { countNgrams } from './trie.js';

const PASSES = 6;

/** The other words of a word's bigrams, with the counts. */
type Neighbours = { readonly word: number; readonly count: number }[];

/**
 * Groups words that keep the same company, by the exchange algorithm (Kneser and Ney 1993): each word
 * in turn moves to the class that most raises Σ N(c, d) ln N(c, d) − 2 Σ N(c) ln N(c).
 */
export function clusterWords(corpus: Sequences, vocabulary: number, classes: number): Int32Array {
  const { before, after, repeats, counts } = bigramsOf(corpus, vocabulary);
  const xLogX = new Float64Array(counts.reduce((sum, count) => sum + count, 1)).map(
    (_, x) => x && x * Math.log(x),
  );
  const byFrequency = Array.from({ length: vocabulary }, (_, word) => word).sort(
    (a, b) => counts[b] - counts[a],
  );
  // The sentence boundary has a class of its own, after the others.
  const width = classes + 1;
  const classOf = new Int32Array(vocabulary + 1).fill(classes);
  for (const [rank, word] of byFrequency.entries()) classOf[word] = Math.min(rank, classes - 1);

  const [pairs, sizes] = [new Int32Array(width * width), new Int32Array(width)];
  for (const [word, own] of classOf.entries()) {
    sizes[own] += counts[word];
    pairs[own * width + own] += repeats[word];
    for (const next of after[word]) pairs[own * width + classOf[next.word]] += next.count;
  }

  const moveToBestClass = (word: number): void => {
    const [left, right] = [byClass(before[word], classOf, width), byClass(after[word], classOf, width)];
    const place = (own: number, sign: number): void => {
      for (const other of left.present) pairs[other * width + own] += sign * left.counts[other];
      for (const other of right.present) pairs[own * width + other] += sign * right.counts[other];
      pairs[own * width + own] += sign * repeats[word];
      sizes[own] += sign * counts[word];
    };
    const growth = (from: number, by: number): number => xLogX[from + by] - xLogX[from];
    const gainIn = (own: number): number => {
      let gain = growth(pairs[own * width + own], left.counts[own] + right.counts[own] + repeats[word]);
      for (const other of left.present)
        if (other !== own) gain += growth(pairs[other * width + own], left.counts[other]);
      for (const other of right.present)
        if (other !== own) gain += growth(pairs[own * width + other], right.counts[other]);
      return gain - 2 * growth(sizes[own], counts[word]);
    };
    place(classOf[word], -1);
    let best = gainIn(classOf[word]);
    for (let candidate = 0; candidate < classes; candidate++) {
      const gain = gainIn(candidate);
      if (gain > best) [best, classOf[word]] = [gain, candidate];
    }
    place(classOf[word], 1);
  };
  for (let pass = 0; pass < PASSES; pass++) byFrequency.forEach(moveToBestClass);
  return classOf.slice(0, vocabulary);
}

/** A word that follows itself is counted in `repeats` alone. */
function bigramsOf(
  corpus: Sequences,
  vocabulary: number,
): { before: Neighbours[]; after: Neighbours[]; repeats: Int32Array; counts: Int32Array } {
  const { trie, counts } = countNgrams(bounded(corpus, vocabulary), vocabulary + 1, 2);
  const [before, after] = [0, 1].map(() => Array.from({ length: vocabulary + 1 }, (): Neighbours => []));
  const repeats = new Int32Array(vocabulary + 1);
  for (let word = 0; word <= vocabulary; word++) {
    for (let node = trie.children[word + 1]; node < trie.children[word + 2]; node++) {
      const [next, count] = [trie.words[node], counts[node]];
      if (next === word) {
        repeats[word] = count;
        continue;
      }
      after[word].push({ word: next, count });
      before[next].push({ word, count });
    }
  }
  return { before, after, repeats, counts: counts.subarray(1, vocabulary + 2) };
}

function byClass(
  neighbours: Neighbours,
  classOf: Int32Array,
  width: number,
): { present: number[]; counts: number[] } {
  const [present, counts]: number[][] = [[], new Array(width).fill(0)];
  for (const { word, count } of neighbours) {
    if (counts[classOf[word]] === 0) present.push(classOf[word]);
    counts[classOf[word]] += count;
  }
  return { present, counts };
}
