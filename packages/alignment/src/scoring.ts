import {
  type Channel,
  type Compute,
  type DenseMatrix,
  defaultContext,
  type Matrix,
  type Side,
} from '@isogloss/core';
import { multiplyTransposed, rowDots, toDense, zeros } from '@isogloss/linalg';

export interface WeightedChannel extends Channel {
  readonly weight: number;
}

/** Some documents of one side: a documents × features matrix for each channel. */
export type Vectors = readonly Matrix[];

/** queries × documents: one channel's scores. */
export function scoreChannel(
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

/** Σ weight · matrix, holding one term at a time. */
export function weightedSum(weights: ArrayLike<number>, term: (index: number) => DenseMatrix): DenseMatrix {
  let sum: DenseMatrix | undefined;
  for (let index = 0; index < weights.length; index++) {
    const { rows, columns, values } = term(index);
    sum ??= zeros(rows, columns);
    const [total, weight] = [sum.values, weights[index]];
    for (let at = 0; at < total.length; at++) total[at] += weight * values[at];
  }
  return sum ?? zeros(0, 0);
}

/** queries × documents: the weighted sum of the channels' scores. */
export function scoreAll(
  channels: readonly WeightedChannel[],
  queries: Vectors,
  documents: Vectors,
  querySide: Side,
  compute: Compute = defaultContext,
): DenseMatrix {
  return weightedSum(
    channels.map(({ weight }) => weight),
    (c) => scoreChannel(channels[c], queries[c], documents[c], querySide, compute),
  );
}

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
      return Float32Array.from(rowDots(source, target, sources.rows, targets.rows, compute)).map(
        (dot) => weight * dot,
      );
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
