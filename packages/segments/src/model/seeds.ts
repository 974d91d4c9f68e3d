import { bothSides, type Dictionary, type Sides } from '@isogloss/core';
import type { Bitext, Text } from './bitext.js';

/** A translation between two terms that is believed beforehand, as if it had been seen `count` times. */
export type Seed = Sides<number> & { readonly count: number };

/**
 * Short words are often spelt alike by chance. A word that the sides share only in untranslated text helps to pair
 * those copies, but is not to be expected in a translation.
 */
const SEEDS = { sameSpelling: 4, shortWord: 0.6, copied: 0.05, entry: 0.8 };

/** The terms that both sides of some document spell alike. */
export function spellingSeeds(bitext: Bitext): Seed[] {
  const { terms } = bitext.vocabulary;
  const inTranslations = commonTerms(bitext, false);
  return [...commonTerms(bitext, true)].map((term) => {
    const count = /^\p{L}{1,3}$/u.test(terms[term]) ? SEEDS.shortWord : SEEDS.sameSpelling;
    const isCopied = !inTranslations.has(term) && /^\p{L}/u.test(terms[term]);
    return { source: term, target: term, count: isCopied ? SEEDS.copied : count };
  });
}

function commonTerms({ texts, vocabulary }: Bitext, withCopies: boolean): Set<number> {
  const lastSeenIn = new Int32Array(vocabulary.terms.length).fill(-1);
  const common = new Set<number>();
  const visit = (text: Text, d: number, see: (term: number) => void): void => {
    const { documents, offsets, terms, untranslated } = text;
    for (let piece = documents[d]; piece < documents[d + 1]; piece++) {
      if (untranslated[piece] && !withCopies) continue;
      for (let token = offsets[piece]; token < offsets[piece + 1]; token++) see(terms[token]);
    }
  };
  for (let d = 0; d + 1 < texts.source.documents.length; d++) {
    visit(texts.source, d, (term) => {
      lastSeenIn[term] = d;
    });
    visit(texts.target, d, (term) => lastSeenIn[term] === d && common.add(term));
  }
  return common;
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
