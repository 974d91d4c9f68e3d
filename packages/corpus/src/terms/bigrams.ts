import type { Tokens } from '@isogloss/core';

/** The same documents as sequences of neighbouring word pairs, each spelt with a space between. */
export function bigramsOf({ terms, ids, offsets }: Tokens): Tokens {
  const pairOffsets = new Int32Array(offsets.length);
  // The places where a word opens a pair form a linked list, so that no pair needs a hash look-up.
  const latest = new Int32Array(terms.length).fill(-1);
  const earlier = new Int32Array(ids.length);
  const seconds = new Int32Array(ids.length);
  let length = 0;
  for (let document = 1; document < offsets.length; document++) {
    for (let at = offsets[document - 1]; at + 1 < offsets[document]; at++) {
      seconds[length] = ids[at + 1];
      earlier[length] = latest[ids[at]];
      latest[ids[at]] = length++;
    }
    pairOffsets[document] = length;
  }

  const pairs: string[] = [];
  const pairIds = new Int32Array(length);
  const pairEndingIn = new Int32Array(terms.length).fill(-1);
  for (let first = 0; first < terms.length; first++) {
    const opening = `${terms[first]} `;
    const ownPairsFrom = pairs.length;
    for (let at = latest[first]; at >= 0; at = earlier[at]) {
      const second = seconds[at];
      if (pairEndingIn[second] < ownPairsFrom) pairEndingIn[second] = pairs.push(opening + terms[second]) - 1;
      pairIds[at] = pairEndingIn[second];
    }
  }
  return { terms: pairs, ids: pairIds, offsets: pairOffsets };
}
