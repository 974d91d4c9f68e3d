import type { DenseMatrix, SparseMatrix } from '@isogloss/core';
import { type PackedRows, packRows, scale, stackColumns, toDense, toSparse, zeros } from '@isogloss/linalg';
import type { Vectors } from '../scoring.js';

/** Some documents' weighted channels side by side. A pair's score is its sparse product plus its dense one. */
export type Packed = {
  readonly sparse: PackedRows;
  readonly dense: DenseMatrix;
  /** The share of the weight that the dense channels have. */
  readonly denseShare: number;
  /** Taken off each document's scores when it is ranked. Infinity keeps a document out of all results. */
  readonly penalties: Float32Array;
};

/** A channel whose score is a dot product. Both sides must be packed with the same `isDense`. */
export interface PackedChannel {
  readonly weight: number;
  readonly isDense: boolean;
}

export function pack(channels: readonly PackedChannel[], vectors: Vectors, penalties: Float32Array): Packed {
  const sparse: SparseMatrix[] = [];
  const factors: number[] = [];
  // No table is without columns.
  const dense = [zeros(penalties.length, 1)];
  for (const [c, matrix] of vectors.entries()) {
    const factor = Math.sqrt(channels[c].weight);
    if (channels[c].isDense) dense.push(scale(toDense(matrix), factor));
    else factors[sparse.push(toSparse(matrix)) - 1] = factor;
  }
  const denseShare = weightOf(channels.filter(({ isDense }) => isDense)) / weightOf(channels);
  return {
    denseShare,
    sparse: packRows(sparse, factors, penalties.length),
    dense: stackColumns(dense),
    penalties,
  };
}

function weightOf(channels: readonly PackedChannel[]): number {
  return channels.reduce((sum, { weight }) => sum + weight, 0);
}
