import type { Context, SparseMatrix, Task } from '@isogloss/core';
import { normalizeRows, SparseBuilder, stackRows, valueAtRank } from '@isogloss/linalg';

interface ProfilesInput {
  /** documents × terms */
  readonly features: SparseMatrix;
  /** terms × pairs */
  readonly postings: SparseMatrix;
  readonly count: number;
}

const BLOCK_DOCUMENTS = 128;

/** documents × pairs: the `count` largest of each row of the product, less the next largest, at unit length. */
export function profilesOf(
  features: SparseMatrix,
  postings: SparseMatrix,
  count: number,
  context: Context,
): SparseMatrix {
  const blocks = Math.max(1, Math.ceil(features.rows / BLOCK_DOCUMENTS));
  // With few pairs, keeping nearly all of them would make every profile alike.
  const input = { features, postings, count: Math.min(count, Math.ceil(postings.columns / 4)) };
  return normalizeRows(stackRows(context.team.map(profilesTask, input, blocks)));
}

export const profilesTask: Task<ProfilesInput, SparseMatrix> = {
  module: import.meta.url,
  name: 'profilesTask',
  open({ features, postings, count }) {
    const likeness = new Float32Array(postings.columns);
    const scratch = new Float32Array(postings.columns);
    return (block) => {
      const profiles = new SparseBuilder(postings.columns);
      const end = Math.min(features.rows, (block + 1) * BLOCK_DOCUMENTS);
      for (let document = block * BLOCK_DOCUMENTS; document < end; document++) {
        multiplyRow(features, document, postings, likeness);
        const floor = floorOf(likeness, count, scratch);
        for (let pair = 0; pair < likeness.length; pair++) {
          if (likeness[pair] > floor) profiles.add(pair, likeness[pair] - floor);
        }
        profiles.endRow();
      }
      return profiles.build();
    };
  },
};

function multiplyRow(left: SparseMatrix, row: number, right: SparseMatrix, product: Float32Array): void {
  const { offsets, indices, values } = right;
  product.fill(0);
  for (let entry = left.offsets[row]; entry < left.offsets[row + 1]; entry++) {
    const term = left.indices[entry];
    const weight = left.values[entry];
    for (let at = offsets[term], end = offsets[term + 1]; at < end; at++)
      product[indices[at]] += weight * values[at];
  }
}

/** The positive value that has `rank` larger ones before it, or 0. */
function floorOf(values: Float32Array, rank: number, positives: Float32Array): number {
  let size = 0;
  for (let at = 0; at < values.length; at++) {
    positives[size] = values[at];
    size += Number(values[at] > 0);
  }
  return size <= rank ? 0 : valueAtRank(positives.subarray(0, size), rank);
}
