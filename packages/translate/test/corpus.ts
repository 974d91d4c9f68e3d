import { bothSides, seededRandom } from '@isogloss/core';
import { packSequences } from '../src/sequences.js';

export const VOCABULARY = 6;

export function toTokens(sentences, prefix = 'w') {
  const terms = Array.from({ length: VOCABULARY }, (_, id) => prefix + id);
  return { terms, ...packSequences(sentences.length, (index) => sentences[index]) };
}

/** Sentences of few words, so that n-grams repeat. The target is a noisy copy of the source. */
export function randomCorpus(count, seed = 0) {
  const random = seededRandom(seed);
  const word = () => Math.floor(VOCABULARY * random.uniform() ** 2);
  const source = Array.from({ length: count }, () => Array.from({ length: 2 + random.integer(6) }, word));
  const sentences = {
    source,
    target: source.map((words) => words.map((own) => (random.uniform() < 0.7 ? own : word()))),
  };
  return { sentences, pairs: bothSides((side) => toTokens(sentences[side], side)) };
}

/** Two options for every span of one or two words, by the position where it ends. */
export function randomOptions(length, seed) {
  const random = seededRandom(seed);
  const option = (from, to) => {
    const words = Int32Array.from(
      { length: 1 + random.integer(2) },
      () => random.integer(VOCABULARY + 1) - 1,
    );
    return { from, to, entry: random.integer(10), words, mates: words };
  };
  return Array.from({ length: length + 1 }, (_, to) =>
    [to - 1, to - 2].filter((from) => from >= 0).map((from) => [option(from, to), option(from, to)]),
  );
}

export function ngramCounts(words, order) {
  const counts = new Map();
  for (let start = 0; start < words.length; start++) {
    for (let end = start + 1; end <= Math.min(words.length, start + order); end++) {
      const key = words.slice(start, end).join(' ');
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  return counts;
}

export function dot(a, b) {
  return [...a].reduce((sum, [key, value]) => sum + value * (b.get(key) ?? 0), 0);
}
