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

export function pickEdges({ source, target, scores }: Edges, picked: Int32Array): Edges {
  return {
    source: gather(source, picked, new Int32Array(picked.length)),
    target: gather(target, picked, new Int32Array(picked.length)),
    scores: gather(scores, picked, new Float64Array(picked.length)),
  };
}

export function mapEdges(
  { source, target, scores }: Edges,
  valueAt: (source: number, target: number, score: number) => number,
): Float64Array {
  const values = new Float64Array(scores.length);
  for (let edge = 0; edge < values.length; edge++)
    values[edge] = valueAt(source[edge], target[edge], scores[edge]);
  return values;
}

/** With the edges ordered by `ends`, document d has those from `starts[d]` to `starts[d + 1]`. */
export function startsOf(ends: Int32Array, documents: number): Int32Array {
  const starts = new Int32Array(documents + 1);
  for (let edge = 0; edge < ends.length; edge++) starts[ends[edge] + 1]++;
  for (let document = 0; document < documents; document++) starts[document + 1] += starts[document];
  return starts;
}

/** One side's documents with their edges. Place p holds edge `edges[p]`, and edge e is at `places[e]`. */
export interface EdgeGroups {
  readonly starts: Int32Array;
  readonly edges: Int32Array;
  readonly places: Int32Array;
}

/** A counting sort, which keeps the order of each document's edges. */
export function groupBy(ends: Int32Array, documents: number): EdgeGroups {
  const starts = startsOf(ends, documents);
  const next = starts.slice();
  const edges = new Int32Array(ends.length);
  const places = new Int32Array(ends.length);
  for (let edge = 0; edge < ends.length; edge++) places[edge] = next[ends[edge]]++;
  for (let edge = 0; edge < ends.length; edge++) edges[places[edge]] = edge;
  return { starts, edges, places };
}

/** `values[order[0]]`, `values[order[1]]` and so on, written `into` an array of that length. */
export function gather<Values extends Float64Array | Int32Array>(
  values: Values,
  order: Int32Array,
  into: Values,
): Values {
  for (let at = 0; at < order.length; at++) into[at] = values[order[at]];
  return into;
}
