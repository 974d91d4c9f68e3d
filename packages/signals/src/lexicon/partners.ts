import type { Context, SparseMatrix, Task } from '@isogloss/core';
import { keepLargest, SparseBuilder, stackRows, transpose } from '@isogloss/linalg';

interface PartnersInput {
  /** terms × pairs: where each term of this language occurs. */
  readonly postings: SparseMatrix;
  /** pairs × terms of the other language. */
  readonly others: SparseMatrix;
  readonly otherFrequencies: Int32Array;
  readonly count: number;
}

const BLOCKS = 16;
/** Two terms must meet this many times, and this many times as often as chance would have it. */
const LEAST_MEETINGS = 2;
const LEAST_LIFT = 2;

/** terms of `own` × terms of `others`: each term's best few partners, by n times their mutual information. */
export function bestPartners(
  own: SparseMatrix,
  others: SparseMatrix,
  count: number,
  context: Context,
): SparseMatrix {
  const otherFrequencies = new Int32Array(others.columns);
  for (const term of others.indices) otherFrequencies[term]++;
  const input = { postings: transpose(own), others, otherFrequencies, count };
  return stackRows(context.team.map(partnersTask, input, BLOCKS));
}

export const partnersTask: Task<PartnersInput, SparseMatrix> = {
  module: import.meta.url,
  name: 'partnersTask',
  open({ postings, others, otherFrequencies, count }) {
    const pairs = others.rows;
    const information = mutualInformation(pairs);
    const meetings = new Int32Array(others.columns);
    const met = new Int32Array(others.columns);
    // Terms come commonest first, so early blocks are short.
    const blockStart = (block: number): number => Math.floor(postings.rows * (block / BLOCKS) ** 3);
    return (block) => {
      const scores = new SparseBuilder(others.columns);
      for (let term = blockStart(block), end = blockStart(block + 1); term < end; term++) {
        const where = postings.indices.subarray(postings.offsets[term], postings.offsets[term + 1]);
        const found = countMeetings(where, others, meetings, met);
        for (let at = 0; at < found; at++) {
          const other = met[at];
          const both = meetings[other];
          meetings[other] = 0;
          if (both < LEAST_MEETINGS || both * pairs <= LEAST_LIFT * where.length * otherFrequencies[other])
            continue;
          scores.add(other, information(both, where.length, otherFrequencies[other]));
        }
        scores.endRow();
      }
      return keepLargest(scores.build(), count);
    };
  },
};

/** Counts the terms of some rows into `meetings`, lists them in `met`, and returns how many there are. */
function countMeetings(
  rows: Int32Array,
  { offsets, indices }: SparseMatrix,
  meetings: Int32Array,
  met: Int32Array,
): number {
  let found = 0;
  for (let position = 0; position < rows.length; position++) {
    for (let at = offsets[rows[position]], end = offsets[rows[position] + 1]; at < end; at++) {
      if (meetings[indices[at]]++ === 0) met[found++] = indices[at];
    }
  }
  return found;
}

/** n·I(X; Y) = Σ f(cells) − Σ f(margins) + f(n) over a 2 × 2 table of counts, with f(c) = c·ln c. */
function mutualInformation(n: number): (both: number, x: number, y: number) => number {
  const f = Float64Array.from({ length: n + 1 }, (_, count) => count * Math.log(Math.max(1, count)));
  return (both, x, y) =>
    f[both] + f[x - both] + f[y - both] + f[n - x - y + both] - f[x] - f[n - x] - f[y] - f[n - y] + f[n];
}
