import { definePlugin, z } from '@isogloss/core';
import { keepLargest, SparseBuilder, transpose } from '@isogloss/linalg';
import { toMask } from '@isogloss/selection';

/** The built-in `relative` keeps a pair if either word chooses the other. This one needs both to. */
export const mutual = definePlugin('selector', {
  name: 'mutual',
  description: 'The pairs in which each word is among the k best partners of the other',
  options: { k: z.int().min(1).default(2).describe('How many partners a word may choose') },
  create: ({ k }) => ({
    select(scores) {
      // The one scan of all pairs, on all cores. What it returns is small.
      const candidates = scores.best(k);
      const byRow = keepLargest(candidates, k);
      const byColumn = transpose(keepLargest(transpose(candidates), k));
      return toMask(intersection(byRow, byColumn), scores);
    },
  }),
});

/** @typedef {import('@isogloss/core').SparseMatrix} SparseMatrix */

/** @type {(a: SparseMatrix, b: SparseMatrix) => SparseMatrix} */
function intersection(a, b) {
  const both = new SparseBuilder(a.columns);
  for (let row = 0; row < a.rows; row++) {
    const inB = new Set(b.indices.subarray(b.offsets[row], b.offsets[row + 1]));
    for (const column of a.indices.subarray(a.offsets[row], a.offsets[row + 1])) {
      if (inB.has(column)) both.add(column, 1);
    }
    both.endRow();
  }
  return both.build();
}
