import { ByteDots, type ScoredRows, SparseQuery } from '@isogloss/linalg';
import { largest } from '../largest.js';
import { rowView } from '../scoring.js';
import type { Neighbour } from '../search.js';
import { effortFor } from './effort.js';
import type { NeighbourIndex } from './neighbour-index.js';
import type { Packed } from './packed.js';

/**
 * One thread's search of an index. The nearest clusters and the inverted lists each propose documents. Those get their
 * dense product and the part of the sparse one that the lists show, and the best few then get their whole score.
 */
export class Searcher {
  readonly #index: NeighbourIndex;
  readonly #centres: ByteDots;
  readonly #dense: ByteDots;
  readonly #sparse: SparseQuery;
  readonly #clusters: Int32Array;
  readonly #nearness: Float32Array;
  readonly #proposed: ScoredRows;
  readonly #denseScores: Float32Array;

  constructor(index: NeighbourIndex, seat: number) {
    const { fromLists, fromClusters } = effortFor(Number.POSITIVE_INFINITY, index.documents.length, 1);
    const most = fromLists + fromClusters;
    this.#index = index;
    this.#centres = new ByteDots(index.centres, seat);
    this.#dense = new ByteDots(index.dense, seat);
    this.#sparse = new SparseQuery(index.sparse, seat);
    this.#clusters = new Int32Array(index.centres.rows).map((_, cluster) => cluster);
    this.#nearness = new Float32Array(index.centres.rows);
    this.#proposed = { rows: new Int32Array(most), scores: new Float32Array(most), count: 0 };
    this.#denseScores = new Float32Array(most);
  }

  /** Ranked by their scores less their penalties. The scores that are given have none taken off. */
  search(queries: Packed, query: number, count: number): Neighbour[] {
    if (queries.penalties[query] === Number.POSITIVE_INFINITY) return [];
    const { penalties, documents } = this.#index;
    const entries = queries.sparse.offsets[query + 1] - queries.sparse.offsets[query];
    const effort = effortFor(entries, documents.length, queries.denseShare);
    const [proposed, dense, vector] = [this.#proposed, this.#denseScores, rowView(queries.dense, query)];
    const { rows, scores: rough } = proposed;

    this.#proposeClusters(vector, effort.fromClusters);
    this.#sparse.setRow(queries.sparse, query);
    this.#sparse.estimate(proposed, effort.leading, effort.listEntries, effort.fromLists);
    this.#dense.setVector(vector);
    this.#dense.addTo(dense.fill(0), rows, proposed.count);
    for (let at = 0; at < proposed.count; at++) rough[at] += dense[at] - penalties[rows[at]];

    const picks = largest(rough.subarray(0, proposed.count), effort.inFull);
    const picked = picks.map((at) => rows[at]);
    const scores = this.#sparse.dots(picked).map((sparse, p) => sparse + dense[picks[p]]);
    const corrected = new Float32Array(scores.map((score, p) => score - penalties[picked[p]]));
    return largest(corrected, count).map((p) => ({ document: documents[picked[p]], score: scores[p] }));
  }

  /** Starts the proposals with the members of the nearest clusters. */
  #proposeClusters(vector: Float32Array, most: number): void {
    const { starts, documents } = this.#index;
    const [{ rows }, clusters] = [this.#proposed, this.#clusters];
    this.#centres.setVector(vector);
    this.#centres.addTo(this.#nearness.fill(0), clusters, clusters.length);
    // Twice as many as would do if all were of one size.
    const nearest = largest(this.#nearness, 2 * Math.ceil((most * clusters.length) / documents.length));
    let count = 0;
    for (const cluster of nearest)
      for (let row = starts[cluster], end = starts[cluster + 1]; row < end && count < most; row++)
        rows[count++] = row;
    this.#proposed.count = count;
  }
}
