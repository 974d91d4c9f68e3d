import { int32Schema, type Sentence, type Sides, type TranslatorTraining, z } from '@isogloss/core';
import { indexOfTerms } from '../sequences.js';

/** The two vocabularies, and the one best translation of each source word, or −1. */
export type WordBook = { readonly terms: Sides<readonly string[]>; readonly best: Int32Array };

export const wordBookSchema: z.ZodType<WordBook> = z.object({
  terms: z.object({ source: z.array(z.string()), target: z.array(z.string()) }),
  best: int32Schema,
});

/** A sentence as ids. A word that a vocabulary lacks is −1 − p, where p is its first position. */
export type Source = {
  readonly words: Int32Array;
  /** The target word for each source word, should no phrase be known: its best translation, or itself. */
  readonly fallbacks: Int32Array;
};

/** The best translation has the greatest t(e | f) · t(f | e), which a rare word's chance companions lack. */
export function buildWordBook({ pairs, dictionary }: TranslatorTraining): WordBook {
  const terms = { source: pairs.source.terms, target: pairs.target.terms };
  const [sources, targets] = [indexOfTerms(terms.source), indexOfTerms(terms.target)];
  const best = new Int32Array(terms.source.length).fill(-1);
  const scores = new Float64Array(best.length);
  for (const [entry, term] of dictionary.source.entries()) {
    const [source, target] = [sources.get(term), targets.get(dictionary.target[entry])];
    const score = (dictionary.targetGivenSource?.[entry] ?? 1) * (dictionary.sourceGivenTarget?.[entry] ?? 1);
    if (source === undefined || target === undefined || score <= scores[source]) continue;
    [best[source], scores[source]] = [target, score];
  }
  return { terms, best };
}

export interface Codec {
  encode(sentence: Sentence): Source;
  /** Words of a translation of `sentence` as target ids, in the way that its copies are numbered. */
  encodeTarget(words: Sentence, sentence: Sentence): number[];
  decode(words: Iterable<number>, sentence: Sentence): Sentence;
}

export function openWordBook({ terms, best }: WordBook): Codec {
  const [sources, targets] = [indexOfTerms(terms.source), indexOfTerms(terms.target)];
  const encodeTarget = (words: Sentence, sentence: Sentence): number[] => {
    const spare = [...sentence, ...words];
    return words.map((word) => targets.get(word) ?? -1 - spare.indexOf(word));
  };
  return {
    encode(sentence) {
      const words = Int32Array.from(sentence, (word) => sources.get(word) ?? -1 - sentence.indexOf(word));
      const copies = encodeTarget(sentence, sentence);
      return {
        words,
        fallbacks: words.map((word, at) => (word >= 0 && best[word] >= 0 ? best[word] : copies[at])),
      };
    },
    encodeTarget,
    decode: (words, sentence) =>
      Array.from(words, (word) => (word < 0 ? sentence[-1 - word] : terms.target[word])),
  };
}
