import { otherSide, type Side, type Sides, type Tokens, type WordLinks } from '@isogloss/core';
import { countOf, wordsOf } from './sentences.js';

const NULL = -1;

/**
 * For each word of one side of the corpus, the mean of w(word | v) over the words v that it is linked
 * with, or w(word | NULL). The product over a phrase is its lexical weight (Koehn et al. 2003).
 */
export function lexicalWeights(pairs: Sides<Tokens>, links: WordLinks, side: Side): Float32Array {
  const { ids, offsets, terms } = pairs[side];
  const forEachWord = (visit: (position: number, mates: readonly number[]) => void): void => {
    for (let d = 0; d < countOf(pairs[side]); d++) {
      if (links.offsets[d] === links.offsets[d + 1]) continue;
      const others = wordsOf(pairs[otherSide(side)], d);
      const mates = Array.from(wordsOf(pairs[side], d), (): number[] => []);
      for (let k = links.offsets[d]; k < links.offsets[d + 1]; k++) {
        mates[links[side][k]].push(others[links[otherSide(side)][k]]);
      }
      for (const [at, found] of mates.entries()) visit(offsets[d] + at, found.length > 0 ? found : [NULL]);
    }
  };

  const [together, totals] = [new Map<number, number>(), new Map<number, number>()];
  const keyOf = (position: number, mate: number): number => mate * terms.length + ids[position];
  forEachWord((position, mates) => {
    for (const mate of mates) {
      together.set(keyOf(position, mate), (together.get(keyOf(position, mate)) ?? 0) + 1);
      totals.set(mate, (totals.get(mate) ?? 0) + 1);
    }
  });
  const weights = new Float32Array(ids.length);
  forEachWord((position, mates) => {
    for (const mate of mates) {
      weights[position] +=
        (together.get(keyOf(position, mate)) ?? 0) / (totals.get(mate) ?? 1) / mates.length;
    }
  });
  return weights;
}
