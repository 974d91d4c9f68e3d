import { bothSides, type Dictionary, type Sides } from '@isogloss/core';
import type { Bitext } from './bitext.js';

/** A translation between two terms that is believed beforehand, as if it had been seen `count` times. */
export type Seed = Sides<number> & { readonly count: number };

/** Short words are often spelt alike by chance. */
const SEEDS = { sameSpelling: 4, shortWord: 0.6, entry: 0.8 };

/** The terms that both sides of some document spell alike. */
export function spellingSeeds({ texts, vocabulary: { terms } }: Bitext): Seed[] {
  const lastSeenIn = new Int32Array(terms.length).fill(-1);
  const common = new Set<number>();
  for (let d = 0; d + 1 < texts.source.documents.length; d++) {
    const { source, target } = bothSides((side) => {
      const { documents, offsets, terms: ids } = texts[side];
      return ids.subarray(offsets[documents[d]], offsets[documents[d + 1]]);
    });
    for (const term of source) lastSeenIn[term] = d;
    for (const term of target) if (lastSeenIn[term] === d) common.add(term);
  }
  return [...common].map((term) => ({
    source: term,
    target: term,
    count: /^\p{L}{1,3}$/u.test(terms[term]) ? SEEDS.shortWord : SEEDS.sameSpelling,
  }));
}

/**
 * The entries of a dictionary whose words are in the job. One of several tokens, as a Chinese word is, shares its
 * count among their pairs.
 */
export function dictionarySeeds(
  dictionary: Dictionary,
  { vocabulary }: Bitext,
  tokenize: Sides<(text: string) => string[]>,
): Seed[] {
  const termsOf = bothSides((side) => {
    const seen = new Map<string, number[]>();
    return (word: string): number[] => {
      let terms = seen.get(word);
      if (terms === undefined) {
        const found = /\s/.test(word.trim())
          ? []
          : tokenize[side](word).map((token) => vocabulary.find(token));
        terms = found.every((term) => term !== undefined) ? found : [];
        seen.set(word, terms);
      }
      return terms;
    };
  });
  const { sourceGivenTarget, targetGivenSource } = dictionary;
  return dictionary.source.flatMap((word, e) => {
    const sources = termsOf.source(word);
    const targets = sources.length === 0 ? [] : termsOf.target(dictionary.target[e]);
    const probability = Math.max(sourceGivenTarget?.[e] ?? 0, targetGivenSource?.[e] ?? 0) || 1;
    const count = (SEEDS.entry * probability) / (sources.length * targets.length);
    return sources.flatMap((source) => targets.map((target) => ({ source, target, count })));
  });
}
