import type { Sides } from '@isogloss/core';
import type { Point } from './band.js';
import { type Text, termsOf } from './bitext.js';
import type { Channel } from './channel.js';

/**
 * A rough course through two long documents. Where a spelling, or a word and its usual translation, is in equally
 * many sentences on both sides, these are paired in order. The longest rising chain of such pairs is kept.
 */
export function findAnchors({ source, target }: Sides<Text>, toTarget: Channel): Point[] {
  return longestChain([
    ...coincidences(
      sentencesBy(source, (term) => source.spellings[term]),
      sentencesBy(target, (term) => target.spellings[term]),
    ),
    ...coincidences(
      sentencesBy(source, (term) => usualTranslation(term, toTarget)),
      sentencesBy(target, (term) => term),
    ),
  ]);
}

type Occurrences = Map<number | undefined, number[]>;

function sentencesBy(text: Text, keyOf: (term: number) => number | undefined): Occurrences {
  const occurrences: Occurrences = new Map();
  for (let sentence = 0; sentence < text.lengths.length; sentence++) {
    for (const term of termsOf(text, sentence, sentence + 1)) {
      const key = keyOf(term);
      const sentences = occurrences.get(key);
      if (sentences === undefined) occurrences.set(key, [sentence]);
      else if (sentences.at(-1) !== sentence) sentences.push(sentence);
    }
  }
  return occurrences;
}

function usualTranslation(
  term: number,
  { offsets, translations, probabilities }: Channel,
): number | undefined {
  for (let p = offsets[term]; p < offsets[term + 1]; p++) if (probabilities[p] > 0.5) return translations[p];
  return undefined;
}

function coincidences(sources: Occurrences, targets: Occurrences): Point[] {
  return [...sources].flatMap(([key, sentences]) => {
    const mates = targets.get(key);
    return mates?.length === sentences.length
      ? sentences.map((source, at) => ({ source, target: mates[at] }))
      : [];
  });
}

/** Patience sorting, in time n log n. */
function longestChain(points: Point[]): Point[] {
  points.sort((a, b) => a.source - b.source || b.target - a.target);
  const ends: number[] = [];
  const previous = points.map(({ target }, at) => {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (points[ends[middle]].target < target) low = middle + 1;
      else high = middle;
    }
    ends[low] = at;
    return low === 0 ? -1 : ends[low - 1];
  });
  const chain: Point[] = [];
  for (let at = ends.at(-1) ?? -1; at >= 0; at = previous[at]) chain.push(points[at]);
  return chain.reverse();
}
