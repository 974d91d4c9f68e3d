import { allocate, type DenseMatrix, denseSchema, type SparseMatrix, sparseSchema, z } from '@isogloss/core';
import { keepLargest, scale, stackColumns, toSparse, zeros } from '@isogloss/linalg';
import type { Vectors, WeightedChannel } from './scoring.js';

const TERMS_PER_CHANNEL = 48;
const BUCKET_BITS = 18;

/** Vectors of bounded length whose dot products, dense plus sparse, come near the full score. */
export type Sketch = { readonly dense: DenseMatrix; readonly sparse: SparseMatrix };

/** An inverted index. Terms share hashed buckets, since hashed features have millions of columns. */
export type Postings = {
  readonly starts: Int32Array;
  readonly terms: Int32Array;
  readonly documents: Int32Array;
  readonly values: Float32Array;
};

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

const bucketOf = (term: number): number => Math.imul(term, 0x9e3779b1) >>> (32 - BUCKET_BITS);

export function invert({ rows, offsets, indices, values }: SparseMatrix): Postings {
  const starts = allocate(Int32Array, 2 ** BUCKET_BITS + 1);
  for (let at = 0; at < indices.length; at++) starts[bucketOf(indices[at]) + 1]++;
  for (let bucket = 1; bucket < starts.length; bucket++) starts[bucket] += starts[bucket - 1];
  const postings = {
    starts,
    terms: allocate(Int32Array, indices.length),
    documents: allocate(Int32Array, indices.length),
    values: allocate(Float32Array, indices.length),
  };
  const next = starts.slice();
  for (let row = 0; row < rows; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      const slot = next[bucketOf(indices[at])]++;
      postings.terms[slot] = indices[at];
      postings.documents[slot] = row;
      postings.values[slot] = values[at];
    }
  }
  return postings;
}

/** Adds to `scores` the dot product of one query with each indexed document. */
export function addMatches(
  scores: Float32Array,
  queries: SparseMatrix,
  query: number,
  postings: Postings,
): void {
  const { starts, terms, documents, values } = postings;
  for (let at = queries.offsets[query]; at < queries.offsets[query + 1]; at++) {
    const term = queries.indices[at];
    const weight = queries.values[at];
    const bucket = bucketOf(term);
    for (let slot = starts[bucket], end = starts[bucket + 1]; slot < end; slot++) {
      if (terms[slot] === term) scores[documents[slot]] += weight * values[slot];
    }
  }
}
