import type { Batch, Context, SparseMatrix, Vectorizer } from '@isogloss/core';
import { stackColumns } from '@isogloss/linalg';

/** documents × the terms of all the units, side by side. Each unit's part has unit length. */
export function featuresOf(batch: Batch, vectorizers: readonly Vectorizer[], context: Context): SparseMatrix {
  return stackColumns(vectorizers.map((vectorizer) => vectorizer.transform(batch, context)));
}

export function isEmptyRow({ offsets }: SparseMatrix, row: number): boolean {
  return offsets[row] === offsets[row + 1];
}

/** How many documents hold each term. */
export function frequenciesOf({ columns, indices }: SparseMatrix): Int32Array {
  const frequencies = new Int32Array(columns);
  for (let at = 0; at < indices.length; at++) frequencies[indices[at]]++;
  return frequencies;
}
