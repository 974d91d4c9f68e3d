import { allocateShared, type Compute, type Task } from '@isogloss/core';
import type { NeighbourIndex } from './neighbour-index.js';
import type { Packed } from './packed.js';
import { Searcher } from './searcher.js';
import { noSeatsTaken, takeSeat } from './seats.js';

const BLOCK_QUERIES = 32;

/** queries × count, the best first: documents, or −1 where there are no more, and their scores without any penalty. */
export interface Nearest {
  readonly count: number;
  readonly documents: Int32Array;
  readonly scores: Float32Array;
}

/**
 * Each query's `count` best documents, as far as a bounded effort finds them: a query may get as few as 16.
 * No query's depend on the others. The team must be the one that the index was built with.
 */
export function findNearest(
  index: NeighbourIndex,
  queries: Packed,
  count: number,
  { team }: Compute,
): Nearest {
  const size = queries.penalties.length;
  const documents = allocateShared(Int32Array, size * count).fill(-1);
  const found = { count, documents, scores: allocateShared(Float32Array, size * count) };
  team.map(nearestTask, { index, queries, found, seats: noSeatsTaken() }, Math.ceil(size / BLOCK_QUERIES));
  return found;
}

interface NearestInput {
  readonly index: NeighbourIndex;
  readonly queries: Packed;
  readonly found: Nearest;
  readonly seats: Int32Array;
}

export const nearestTask: Task<NearestInput, void> = {
  module: import.meta.url,
  name: 'nearestTask',
  open({ index, queries, found: { count, documents, scores }, seats }) {
    const searcher = new Searcher(index, takeSeat(seats));
    return (block) => {
      const end = Math.min(queries.penalties.length, (block + 1) * BLOCK_QUERIES);
      for (let query = block * BLOCK_QUERIES; query < end; query++)
        for (const [rank, { document, score }] of searcher.search(queries, query, count).entries()) {
          documents[query * count + rank] = document;
          scores[query * count + rank] = score;
        }
    };
  },
};
