import { defineMeasure, definePlugin, z } from '@isogloss/core';

/** A measure of counts: the share of either word's documents that hold both. */
export const jaccard = defineMeasure({
  name: 'jaccard',
  description: "Jaccard's index",
  module: import.meta.url,
  /** @param {import('@isogloss/core').Contingency} counts */
  score: ({ n11, n10, n01 }) => n11 / (n11 + n10 + n01),
});

/** A measure of rows, with an option. It reads the words themselves, which need not occur together. */
export const cognates = definePlugin('measure', {
  name: 'cognates',
  description: 'Words that start alike, by how close their lengths are',
  module: import.meta.url,
  options: { letters: z.int().min(1).default(4).describe('How many first letters must agree') },
  create: ({ letters }) => ({
    /** @param {import('@isogloss/core').MeasureInput} input */
    open({ rows, columns }) {
      /** @type {Map<string, number[]>} */
      const byStart = new Map();
      for (const [column, term] of columns.terms.entries()) {
        const alike = byStart.get(term.slice(0, letters)) ?? [];
        alike.push(column);
        byStart.set(term.slice(0, letters), alike);
      }
      /** @param {number} row */
      return (row) => {
        const term = rows.terms[row];
        const indices = Int32Array.from(byStart.get(term.slice(0, letters)) ?? []);
        const scores = Float64Array.from(
          indices,
          (column) => 1 / (1 + Math.abs(term.length - columns.terms[column].length)),
        );
        return { indices, scores };
      };
    },
  }),
});
