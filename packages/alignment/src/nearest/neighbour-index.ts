import { allocate, allocateShared, type Compute } from '@isogloss/core';
import {
  type ByteTable,
  createByteTable,
  fillByteTable,
  indexRows,
  type PackedRows,
  type QuantisedMatrix,
  quantise,
  type SparseIndex,
} from '@isogloss/linalg';
import { type Clusters, findClusters } from './clusters.js';
import { leadingCount } from './effort.js';
import type { Packed } from './packed.js';

/** Some documents as an index holds them. */
export interface IndexPart {
  readonly sparse: PackedRows;
  readonly dense: QuantisedMatrix;
  readonly penalties: Float32Array;
}

/** A collection that can be searched without meeting each of its documents. All is by position in cluster order. */
export interface NeighbourIndex extends Omit<Clusters, 'positions'> {
  /** Each position's document, counted across the parts. */
  readonly documents: Int32Array;
  readonly penalties: Float32Array;
  readonly dense: ByteTable;
  readonly sparse: SparseIndex;
}

/** In the least room, and in shared memory wherever it came from. */
export function toIndexPart({ sparse, dense, penalties }: Packed): IndexPart {
  const entries = allocate(Int32Array, sparse.entries.length);
  entries.set(sparse.entries);
  return { sparse: { ...sparse, entries }, dense: quantise(dense), penalties };
}

export function buildNeighbourIndex(parts: readonly IndexPart[], compute: Compute): NeighbourIndex {
  const size = parts.reduce((sum, { penalties }) => sum + penalties.length, 0);
  const quantised = parts.map(({ dense }) => dense);
  const { centres, starts, positions } = findClusters(quantised, Math.ceil(Math.sqrt(size)), compute);
  const documents = allocateShared(Int32Array, size);
  const penalties = allocateShared(Float32Array, size);
  let document = 0;
  for (const part of parts)
    for (const penalty of part.penalties) {
      penalties[positions[document]] = penalty;
      documents[positions[document]] = document++;
    }
  const seats = compute.team.size;
  const dense = createByteTable(size, quantised[0].columns, seats);
  fillByteTable(dense, quantised, positions);
  const sparse = indexRows(
    parts.map((part) => part.sparse),
    positions,
    leadingCount,
    seats,
  );
  return { centres, starts, documents, penalties, dense, sparse };
}
