import type { Sides } from '@isogloss/core';
import type { LazyCandidates } from './candidates.js';

/** Candidate pairs: edge e joins `source[e]` with `target[e]`. */
export interface Edges extends Sides<Int32Array> {
  readonly scores: Float64Array;
}

/** The first `most` of each source's candidates that `keeps` accepts, source after source. */
export function edgesWhere(
  { lists }: LazyCandidates,
  keeps: (source: number, target: number) => boolean,
  most = Number.POSITIVE_INFINITY,
): Edges {
  let room = 0;
  for (const { length } of lists) room += Math.min(most, length);
  const [sources, targets, scores] = [new Int32Array(room), new Int32Array(room), new Float64Array(room)];
  let edge = 0;
  let source = 0;
  for (const list of lists) {
    const end = edge + most;
    for (const { document, score } of list) {
      if (edge === end) break;
      if (!keeps(source, document)) continue;
      sources[edge] = source;
      targets[edge] = document;
      scores[edge++] = score;
    }
    source++;
  }
  return {
    source: sources.subarray(0, edge),
    target: targets.subarray(0, edge),
    scores: scores.subarray(0, edge),
  };
}

/** With the edges ordered by `ends`, document d has those from `starts[d]` to `starts[d + 1]`. */
export function startsOf(ends: Int32Array, documents: number): Int32Array {
  const starts = new Int32Array(documents + 1);
  for (let edge = 0; edge < ends.length; edge++) starts[ends[edge] + 1]++;
  for (let document = 0; document < documents; document++) starts[document + 1] += starts[document];
  return starts;
}
