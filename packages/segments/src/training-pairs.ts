import { bothSides, SIDES, type Sides, type Tokens } from '@isogloss/core';
import { type Bitext, shared, termsOf } from './bitext.js';
import type { Aligned } from './task.js';

const SURE = 0.8;
const MOST_PAIRS = 50_000;
/** Learning is quadratic in a pair's length. */
const MOST_WORDS = 80;
/** A word seen in one pair alone would only confirm that pair, right or wrong. */
const LEAST_PAIRS_OF_A_WORD = 2;

/** What a lexicon is learnt from: the sure pairs of a pass, each once, without their rarest words. */
export function trainingPairs({ texts, terms }: Bitext, aligned: readonly Aligned[]): Sides<Tokens> {
  const distinct = new Map<string, Sides<Int32Array>>();
  for (const [d, { beads }] of aligned.entries()) {
    for (const { from, to, probability } of beads) {
      if (probability < SURE || distinct.size === MOST_PAIRS) continue;
      const pair = bothSides((side) =>
        termsOf(texts[side], texts[side].documents[d] + from[side], texts[side].documents[d] + to[side]),
      );
      if (SIDES.every((side) => pair[side].length <= MOST_WORDS))
        distinct.set(`${pair.source} ${pair.target}`, pair);
    }
  }
  const pairs = [...distinct.values()];
  const counts = bothSides((side) => {
    const seen = new Int32Array(terms[side].size);
    for (const pair of pairs) for (const term of new Set(pair[side])) seen[term]++;
    return seen;
  });
  const kept = pairs
    .map((pair) =>
      bothSides((side) => pair[side].filter((term) => counts[side][term] >= LEAST_PAIRS_OF_A_WORD)),
    )
    .filter(({ source, target }) => source.length > 0 && target.length > 0);
  return bothSides((side) => {
    const [ids, offsets]: number[][] = [[], [0]];
    for (const pair of kept) offsets.push(ids.push(...pair[side]));
    return { terms: [...terms[side].keys()], ids: shared(ids), offsets: shared(offsets) };
  });
}
