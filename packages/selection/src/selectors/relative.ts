import { definePlugin, type Scores, type SparseMatrix, z } from '@isogloss/core';
import { entryRows, filterEntries } from '../entries.js';
import { toMask } from '../mask.js';
import { otherPartners, partnersOption } from './partners.js';

/** Relative thresholding (§3.2.2). The union of both directions holds up to twice k pairs for each word. */
export const relative = definePlugin('selector', {
  name: 'relative',
  description: 'The pairs in which either word is among the k best partners of the other',
  options: {
    k: partnersOption,
    entries: z
      .int()
      .min(1)
      .optional()
      .describe("In place of k: keep this many pairs, a diagonal included, every word's best partners first"),
  },
  create: ({ k, entries }) => ({
    select: (scores) =>
      toMask(entries === undefined ? scores.best(otherPartners(k, scores)) : byRank(scores, entries), scores),
  }),
});

/** A pair's rank is the better of its places in its row and in its column. Within a rank, scores decide. */
function byRank(scores: Scores, entries: number): SparseMatrix {
  const wanted = Math.max(0, entries - (scores.monolingual ? scores.rows : 0));
  const pairs = scores.best(Math.ceil(wanted / Math.min(scores.rows, scores.columns)));
  const { indices, values } = pairs;
  const rowOf = entryRows(pairs);
  const [inRow, inColumn] = [new Int32Array(pairs.rows), new Int32Array(pairs.columns)];
  const ranked = [...values.keys()]
    .sort((a, b) => values[b] - values[a])
    .map((at) => ({ at, rank: Math.min(inRow[rowOf[at]]++, inColumn[indices[at]]++) }))
    .sort((a, b) => a.rank - b.rank);
  const kept = new Set(ranked.slice(0, wanted).map(({ at }) => at));
  return filterEntries(pairs, (at) => kept.has(at));
}
