import type { Context, SparseMatrix, Task } from '@isogloss/core';
import { normalizeRows, stackRows, valueAtRank } from '@isogloss/linalg';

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
      const first = block * BLOCK_DOCUMENTS;
      const rows = Math.min(BLOCK_DOCUMENTS, features.rows - first);
      const offsets = new Int32Array(rows + 1);
      const entries = {
        indices: new Int32Array(rows * count + 1),
        values: new Float32Array(rows * count + 1),
      };
      for (let row = 0; row < rows; row++) {
        multiplyRow(features, first + row, postings, likeness);
        offsets[row + 1] = appendExcess(likeness, floorOf(likeness, count, scratch), entries, offsets[row]);
      }
      const [indices, values] = [
        entries.indices.subarray(0, offsets[rows]),
        entries.values.subarray(0, offsets[rows]),
      ];
      return { kind: 'sparse', rows, columns: postings.columns, offsets, indices, values };
    };
  },
};

/** Lists, from position `start`, the columns that are above `floor` and by how much. Returns where the list ends. */
function appendExcess(
  row: Float32Array,
  floor: number,
  { indices, values }: Pick<SparseMatrix, 'indices' | 'values'>,
  start: number,
): number {
  let end = start;
  for (let column = 0; column < row.length; column++) {
    indices[end] = column;
    end += Number(row[column] > floor);
  }
  for (let at = start; at < end; at++) values[at] = row[indices[at]] - floor;
  return end;
}

function multiplyRow(left: SparseMatrix, row: number, right: SparseMatrix, product: Float32Array): void {
  const { offsets, indices, values } = right;
  const { indices: terms, values: weights } = left;
  product.fill(0);
  for (let entry = left.offsets[row], last = left.offsets[row + 1]; entry < last; entry++) {
    const term = terms[entry];
    const weight = weights[entry];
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
