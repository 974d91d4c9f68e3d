import { allocate, type SparseMatrix } from '@isogloss/core';
import { stackRows, transpose } from '@isogloss/linalg';
import type { Shard } from './search.js';
import type { Sketch } from './sketch.js';

/** A query's scores of this many documents stay in the second-level cache. */
const RUN_DOCUMENTS = 1 << 15;

/** Neighbouring shards that the first stage takes as one, so that a query looks each of its terms up once. */
export interface Run {
  readonly shards: readonly Shard[];
  readonly penalties: Float32Array;
  readonly keys: Float64Array;
}

export function runsOf(shards: readonly Shard[], mostDocuments = RUN_DOCUMENTS): Run[] {
  const groups: Shard[][] = [];
  let room = -1;
  for (const shard of shards) {
    if (shard.keys.length > room) {
      groups.push([]);
      room = mostDocuments;
    }
    groups[groups.length - 1].push(shard);
    room -= shard.keys.length;
  }
  return groups.map(join);
}

function join(shards: readonly Shard[]): Run {
  const size = shards.reduce((sum, { keys }) => sum + keys.length, 0);
  const run = { shards, penalties: allocate(Float32Array, size), keys: allocate(Float64Array, size) };
  let start = 0;
  for (const { penalties, keys } of shards) {
    run.penalties.set(penalties, start);
    run.keys.set(keys, start);
    start += keys.length;
  }
  return run;
}

// A collection that is held is searched many times, in the same runs, and so inverted once.
const inverted = new WeakMap<
  Sketch,
  { readonly sketches: readonly Sketch[]; readonly postings: SparseMatrix }
>();

/** terms × documents: the sparse parts of some sketches, one after another. */
export function postingsOf(sketches: readonly Sketch[]): SparseMatrix {
  const known = inverted.get(sketches[0]);
  if (known?.sketches.length === sketches.length && sketches.every((each, at) => each === known.sketches[at]))
    return known.postings;
  const postings = transpose(stackRows(sketches.map(({ sparse }) => sparse)));
  inverted.set(sketches[0], { sketches, postings });
  return postings;
}
