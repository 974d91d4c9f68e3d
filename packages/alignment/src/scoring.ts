import {
  type Channel,
  type Compute,
  type DenseMatrix,
  defaultContext,
  type Matrix,
  type Side,
  type Task,
} from '@isogloss/core';
import { multiplyTransposed, rowDots, toDense, weightedSum, zeros } from '@isogloss/linalg';

/** A worker indexes the documents afresh, which the caller does only once. Fewer queries do not repay that. */
const LEAST_QUERIES_TO_SEND = 256;

export interface WeightedChannel extends Channel {
  readonly weight: number;
}

/** Some documents of one side: a documents × features matrix for each channel. */
export type Vectors = readonly Matrix[];

/** queries × documents: one channel's scores. */
function scoreChannel(
  { compare }: Channel,
  queries: Matrix,
  documents: Matrix,
  querySide: Side,
  compute: Compute,
): DenseMatrix {
  if (compare === undefined) return multiplyTransposed(queries, documents, compute);
  const scores = zeros(queries.rows, documents.rows);
  const documentRows = rowViews(documents);
  for (const [i, query] of rowViews(queries).entries()) {
    for (let j = 0; j < documentRows.length; j++) {
      scores.values[i * documentRows.length + j] =
        querySide === 'source' ? compare(query, documentRows[j]) : compare(documentRows[j], query);
    }
  }
  return scores;
}

/** queries × documents: the weighted sum of the channels' scores. It holds such a matrix for each channel. */
export function scoreAll(
  channels: readonly WeightedChannel[],
  queries: Vectors,
  documents: Vectors,
  querySide: Side,
  compute: Compute = defaultContext,
): DenseMatrix {
  if (channels.length === 0) return zeros(0, 0);
  // Much of a sparse product is indexing and sorting out its operands, so threads do best with one each.
  const sparse = [...channels.keys()].filter(
    (c) =>
      channels[c].compare === undefined && queries[c].kind === 'sparse' && documents[c].kind === 'sparse',
  );
  const sent = sparse.length > 1 && queries[0].rows >= LEAST_QUERIES_TO_SEND ? sparse : [];
  const scores: DenseMatrix[] = [];
  const meanwhile = (): void => {
    for (const [c, channel] of channels.entries())
      if (!sent.includes(c)) scores[c] = scoreChannel(channel, queries[c], documents[c], querySide, compute);
  };
  const operands = sent.map((c) => [queries[c], documents[c]] as const);
  for (const [at, product] of compute.team.map(channelTask, operands, sent.length, { meanwhile }).entries())
    scores[sent[at]] = product;
  return weightedSum(
    channels.map(({ weight }) => weight),
    scores,
  );
}

export const channelTask: Task<readonly (readonly [Matrix, Matrix])[], DenseMatrix> = {
  module: import.meta.url,
  name: 'channelTask',
  open: (operands) => (block) => multiplyTransposed(...operands[block]),
};

/** Some rows of some vectors. */
export interface Picked {
  readonly vectors: Vectors;
  readonly rows: Int32Array;
}

/** For each channel, its weighted score of each pair (`sources.rows[p]`, `targets.rows[p]`). */
export function scoreParts(
  channels: readonly WeightedChannel[],
  sources: Picked,
  targets: Picked,
  compute: Compute = defaultContext,
): Float32Array[] {
  return channels.map(({ compare, weight }, c) => {
    const [source, target] = [sources.vectors[c], targets.vectors[c]];
    if (compare === undefined) {
      const part = new Float32Array(rowDots(source, target, sources.rows, targets.rows, compute));
      for (let p = 0; p < part.length; p++) part[p] *= weight;
      return part;
    }
    const [left, right] = [toDense(source), toDense(target)];
    return Float32Array.from(
      sources.rows,
      (i, p) => weight * compare(rowView(left, i), rowView(right, targets.rows[p])),
    );
  });
}

export function scorePairs(
  channels: readonly WeightedChannel[],
  sources: Picked,
  targets: Picked,
  compute: Compute = defaultContext,
): Float32Array {
  const total = new Float32Array(sources.rows.length);
  for (const part of scoreParts(channels, sources, targets, compute)) {
    for (let p = 0; p < total.length; p++) total[p] += part[p];
  }
  return total;
}

export function rowView({ values, columns }: DenseMatrix, row: number): Float32Array {
  return values.subarray(row * columns, (row + 1) * columns);
}

function rowViews(matrix: Matrix): Float32Array[] {
  const full = toDense(matrix);
  return Array.from({ length: full.rows }, (_, row) => rowView(full, row));
}
