import { allocate, IsoglossError, type SparseMatrix } from '@isogloss/core';

/** A pair passes through heaps, lists and a message between threads before it reaches the matrix. */
const BYTES_PER_PAIR = 200;

export function ensureFewEnough(pairs: number, memory: number): void {
  if (pairs * BYTES_PER_PAIR <= memory) return;
  const limit = Math.floor(memory / BYTES_PER_PAIR).toLocaleString('en');
  throw new IsoglossError(
    'limit',
    `The selection needs more than the ${limit} word pairs that fit in memory.`,
    {
      remedy: 'Raise its threshold, or lower its "k", "entries" or "candidates", or the number of terms.',
    },
  );
}

/** Scored word pairs in any order. A pair's id is row × columns + column. */
export interface Pairs {
  readonly ids: Float64Array;
  readonly scores: Float64Array;
}

export class PairList {
  private ids = new Float64Array(256);
  private scores = new Float64Array(256);
  private length = 0;

  readonly add = (score: number, id: number): void => {
    if (this.length === this.ids.length) {
      const [ids, scores] = [new Float64Array(2 * this.length), new Float64Array(2 * this.length)];
      ids.set(this.ids);
      scores.set(this.scores);
      [this.ids, this.scores] = [ids, scores];
    }
    this.ids[this.length] = id;
    this.scores[this.length++] = score;
  };

  /** Hands over what was added since the last time. */
  take(): Pairs {
    const pairs = { ids: this.ids.slice(0, this.length), scores: this.scores.slice(0, this.length) };
    this.length = 0;
    return pairs;
  }
}

/** A pair may be listed more than once. */
export function toMatrix(lists: readonly Pairs[], rows: number, columns: number): SparseMatrix {
  const { starts, unsorted, scores } = groupByRow(lists, rows, columns);
  const offsets = allocate(Int32Array, rows + 1);
  const scoreOf = new Float32Array(columns);
  let length = 0;
  for (let row = 0; row < rows; row++) {
    for (let at = starts[row]; at < starts[row + 1]; at++) scoreOf[unsorted[at]] = scores[at];
    // The sorted row is written over the rows that have been read.
    for (const column of unsorted.subarray(starts[row], starts[row + 1]).sort()) {
      if (length > offsets[row] && unsorted[length - 1] === column) continue;
      unsorted[length] = column;
      scores[length++] = scoreOf[column];
    }
    offsets[row + 1] = length;
  }
  const [indices, values] = [allocate(Int32Array, length), allocate(Float32Array, length)];
  indices.set(unsorted.subarray(0, length));
  values.set(scores.subarray(0, length));
  return { kind: 'sparse', rows, columns, offsets, indices, values };
}

function groupByRow(
  lists: readonly Pairs[],
  rows: number,
  columns: number,
): { starts: Int32Array; unsorted: Int32Array; scores: Float32Array } {
  const starts = new Int32Array(rows + 1);
  for (const { ids } of lists)
    for (let at = 0; at < ids.length; at++) starts[Math.floor(ids[at] / columns) + 1]++;
  for (let row = 0; row < rows; row++) starts[row + 1] += starts[row];
  const [unsorted, scores] = [new Int32Array(starts[rows]), new Float32Array(starts[rows])];
  const next = starts.slice();
  for (const list of lists) {
    for (let at = 0; at < list.ids.length; at++) {
      const row = Math.floor(list.ids[at] / columns);
      unsorted[next[row]] = list.ids[at] - row * columns;
      scores[next[row]++] = list.scores[at];
    }
  }
  return { starts, unsorted, scores };
}
