import type { DenseMatrix, SparseMatrix, Task } from '@isogloss/core';
import { largest } from './largest.js';
import { rowView } from './scoring.js';
import { addMatches } from './sketch.js';

export const QUERIES_PER_BLOCK = 32;

export interface RoughScores {
  /** queries × documents, in parts that stand side by side. */
  readonly scores: readonly DenseMatrix[];
  /** A sparse part, to be added to `scores`. */
  readonly sparse?: { readonly queries: SparseMatrix; readonly postings: SparseMatrix };
}

interface ShortlistInput extends RoughScores {
  readonly penalties: Float32Array;
  readonly keys: Float64Array;
  /** For each query, the score below which a document cannot enter its list. */
  readonly floors: Float64Array;
  readonly count: number;
}

export interface Shortlist {
  readonly documents: number[];
  readonly scores: number[];
}

/** Each query's best documents. */
export const shortlistTask: Task<ShortlistInput, Shortlist[]> = {
  module: import.meta.url,
  name: 'shortlistTask',
  open({ scores, sparse, penalties, keys, floors, count }) {
    const row = new Float32Array(penalties.length);
    const shortlist = (query: number): Shortlist => {
      let left = 0;
      for (const part of scores) {
        subtract(rowView(part, query), penalties.subarray(left), row.subarray(left));
        left += part.columns;
      }
      if (sparse !== undefined) addMatches(row, sparse.queries, query, sparse.postings);
      const documents = largest(row, count, floors[query], keys);
      return { documents, scores: documents.map((document) => row[document]) };
    };
    return (block) => {
      const first = block * QUERIES_PER_BLOCK;
      return Array.from({ length: Math.min(QUERIES_PER_BLOCK, floors.length - first) }, (_, q) =>
        shortlist(first + q),
      );
    };
  },
};

function subtract(values: Float32Array, amounts: Float32Array, differences: Float32Array): void {
  for (let at = 0; at < values.length; at++) differences[at] = values[at] - amounts[at];
}
