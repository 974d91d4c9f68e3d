import { type DenseMatrix, denseSchema, type SparseMatrix, sparseSchema, z } from '@isogloss/core';
import { keepLargest, scale, stackColumns, toSparse, zeros } from '@isogloss/linalg';
import type { Vectors, WeightedChannel } from './scoring.js';

const TERMS_PER_CHANNEL = 48;

/** Vectors of bounded length whose dot products, dense plus sparse, come near the full score. */
export type Sketch = { readonly dense: DenseMatrix; readonly sparse: SparseMatrix };

export const sketchSchema: z.ZodType<Sketch> = z.object({ dense: denseSchema, sparse: sparseSchema });

/** `short[c]`, where a signal offers it, stands in for the vectors of channel c. */
export function sketchOf(
  channels: readonly WeightedChannel[],
  vectors: Vectors,
  short: readonly (DenseMatrix | undefined)[] = [],
): Sketch {
  const none = zeros(vectors[0].rows, 0);
  const [dense, sparse] = [[none], [toSparse(none)]];
  for (const [c, { compare, weight }] of channels.entries()) {
    const matrix = short[c] ?? vectors[c];
    if (compare !== undefined) continue;
    if (matrix.kind === 'dense') dense.push(scale(matrix, Math.sqrt(weight)));
    else sparse.push(scale(keepLargest(matrix, TERMS_PER_CHANNEL), Math.sqrt(weight)));
  }
  return { dense: stackColumns(dense), sparse: stackColumns(sparse) };
}

/** Adds to `scores` the dot product of one query with each document of `postings`, which is terms × documents. */
export function addMatches(
  scores: Float32Array,
  { offsets: starts, indices: terms, values: weights }: SparseMatrix,
  query: number,
  { offsets, indices: documents, values }: SparseMatrix,
): void {
  for (let at = starts[query]; at < starts[query + 1]; at++) {
    const weight = weights[at];
    for (let slot = offsets[terms[at]], end = offsets[terms[at] + 1]; slot < end; slot++)
      scores[documents[slot]] += weight * values[slot];
  }
}
