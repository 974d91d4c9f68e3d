import type { Tokens } from '@isogloss/core';

/** The same documents as sequences of neighbouring word pairs, each spelt with a space between. */
export function bigramsOf(tokens: Tokens): Tokens {
  const { terms } = tokens;
  const { offsets, starts, places, seconds } = byFirstWord(tokens);
  const pairs: string[] = [];
  const ids = new Int32Array(places.length);
  const pairEndingIn = new Int32Array(terms.length).fill(-1);
  for (let first = 0; first < terms.length; first++) {
    const opening = `${terms[first]} `;
    const ownPairsFrom = pairs.length;
    for (let at = starts[first]; at < starts[first + 1]; at++) {
      const second = seconds[at];
      if (pairEndingIn[second] < ownPairsFrom) pairEndingIn[second] = pairs.push(opening + terms[second]) - 1;
      ids[places[at]] = pairEndingIn[second];
    }
  }
  return { terms: pairs, ids, offsets };
}

/**
 * Sorts the pairs by their first word, so that none needs a hash look-up. Those that open with word w
 * run from `starts[w]`, each with its second word and its place in the documents, which `offsets` divides.
 */
function byFirstWord(tokens: Tokens): Record<'offsets' | 'starts' | 'places' | 'seconds', Int32Array> {
  const { terms, ids, offsets: bounds } = tokens;
  const starts = new Int32Array(terms.length + 1);
  for (let document = 1; document < bounds.length; document++) {
    for (let at = bounds[document - 1]; at + 1 < bounds[document]; at++) starts[ids[at] + 1]++;
  }
  for (let word = 0; word < terms.length; word++) starts[word + 1] += starts[word];

  const offsets = new Int32Array(bounds.length);
  const places = new Int32Array(starts[terms.length]);
  const seconds = new Int32Array(places.length);
  const next = starts.slice();
  for (let document = 1, place = 0; document < bounds.length; document++) {
    for (let at = bounds[document - 1]; at + 1 < bounds[document]; at++) {
      const slot = next[ids[at]]++;
      places[slot] = place++;
      seconds[slot] = ids[at + 1];
    }
    offsets[document] = place;
  }
  return { offsets, starts, places, seconds };
}
