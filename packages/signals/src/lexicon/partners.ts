import {
  type Context,
  IsoglossError,
  type PairMeasure,
  type SparseMatrix,
  serialTeam,
  type Task,
} from '@isogloss/core';
import { Leaders, SparseBuilder, stackRows, transpose } from '@isogloss/linalg';
import { frequenciesOf } from '../terms/features.js';

interface PartnersInput {
  /** terms × pairs: where each term of this language occurs. */
  readonly postings: SparseMatrix;
  /** pairs × terms of the other language. */
  readonly others: SparseMatrix;
  readonly otherFrequencies: Int32Array;
  readonly count: number;
  /** A function cannot be sent to a worker, so this keeps the task on the calling thread. */
  readonly measure?: PairMeasure;
}

const BLOCKS = 16;
/** Two terms must meet this many times, and this many times as often as chance would have it. */
const LEAST_MEETINGS = 2;
const LEAST_LIFT = 2;

/** terms of `own` × terms of `others`: each term's best few partners, by a measure or n times their mutual information. */
export function bestPartners(
  own: SparseMatrix,
  others: SparseMatrix,
  count: number,
  measure: PairMeasure | undefined,
  context: Context,
): SparseMatrix {
  const input = { postings: transpose(own), others, otherFrequencies: frequenciesOf(others), count, measure };
  return stackRows((measure === undefined ? context.team : serialTeam).map(partnersTask, input, BLOCKS));
}

export const partnersTask: Task<PartnersInput, SparseMatrix> = {
  module: import.meta.url,
  name: 'partnersTask',
  open({ postings, others, otherFrequencies, count, measure }) {
    const pairs = others.rows;
    const f = Float64Array.from({ length: pairs + 1 }, (_, times) => times * Math.log(Math.max(1, times)));
    const score = (both: number, x: number, y: number): number =>
      measure === undefined ? information(f, pairs, both, x, y) : measured(measure, pairs, both, x, y);
    const meetings = new Int32Array(others.columns);
    const met = new Int32Array(others.columns);
    const best = new Leaders(1, count);

    function offerPartners(where: Int32Array): void {
      const chance = (LEAST_LIFT * where.length) / pairs;
      for (let at = countMeetings(where, others, meetings, met) - 1; at >= 0; at--) {
        const other = met[at];
        const both = meetings[other];
        meetings[other] = 0;
        if (both >= LEAST_MEETINGS && both > chance * otherFrequencies[other]) {
          best.offer(0, score(both, where.length, otherFrequencies[other]), other);
        }
      }
    }

    // Terms come commonest first, so early blocks are short.
    const blockStart = (block: number): number => Math.floor(postings.rows * (block / BLOCKS) ** 3);
    return (block) => {
      const scores = new SparseBuilder(others.columns);
      for (let term = blockStart(block), end = blockStart(block + 1); term < end; term++) {
        offerPartners(postings.indices.subarray(postings.offsets[term], postings.offsets[term + 1]));
        best.forEach(0, (value, other) => scores.add(other, value));
        best.clear(0);
        scores.endRow();
      }
      return scores.build();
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
function information(f: Float64Array, n: number, both: number, x: number, y: number): number {
  const cells = f[both] + f[x - both] + f[y - both] + f[n - x - y + both];
  return cells - f[x] - f[n - x] - f[y] - f[n - y] + f[n];
}

function measured(measure: PairMeasure, n: number, both: number, x: number, y: number): number {
  const score = measure.score({ n11: both, n10: x - both, n01: y - both, n00: n - x - y + both });
  if (Number.isFinite(score)) return score;
  throw new IsoglossError(
    'plugin',
    `The lexicon's measure gave ${score} for two terms that share ${both} of ${n} pairs.`,
  );
}
