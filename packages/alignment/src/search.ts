import { type Compute, defaultContext, type Side } from '@isogloss/core';
import { multiplyTransposed, sliceRows } from '@isogloss/linalg';
import { scoreAll, scorePairs, type Vectors, type WeightedChannel } from './scoring.js';
import { QUERIES_PER_BLOCK, type RoughScores, type Shortlist, shortlistTask } from './shortlist-task.js';
import { invert, type Postings, type Sketch } from './sketch.js';

const QUERIES_PER_PRODUCT = 1024;

/** Some documents as vectors. The sketch is needed only by a search in two stages. */
export type Embedded = { readonly vectors: Vectors; readonly sketch?: Sketch };

/** A part of a collection. */
export type Shard = Embedded & {
  /** Taken off each document's scores. Infinity keeps a document out of all results. */
  readonly penalties: Float32Array;
  /** Ties go to the smaller key. With keys made from content, no result depends on the order. */
  readonly keys: Float64Array;
};

export interface Neighbour {
  /** Its position in the collection, counted across shards. */
  readonly document: number;
  readonly score: number;
}

interface Candidate extends Neighbour {
  readonly key: number;
  /** What it was shortlisted by. */
  readonly rough: number;
}

export interface SearchSettings {
  readonly querySide: Side;
  readonly top: number;
  /** How many documents the sketches pass on to the full score. Left out, every pair is scored in full. */
  readonly candidates?: number;
}

// A saved collection is searched many times, and inverted once.
const postingsOf = new WeakMap<Sketch, Postings>();

/**
 * Top-k search over a collection that passes by shard after shard, in memory of queries × k.
 * How the collection is cut into shards changes nothing: a document gets its full score when it enters a
 * query's running shortlist, and the final shortlist is the same in any order.
 */
export class Search {
  readonly #channels: readonly WeightedChannel[];
  readonly #settings: SearchSettings;
  readonly #compute: Compute;
  readonly #groups: { readonly queries: Embedded; readonly lists: Candidate[][] }[];
  #documentsSeen = 0;

  constructor(
    channels: readonly WeightedChannel[],
    queries: readonly Embedded[],
    settings: SearchSettings,
    compute: Compute = defaultContext,
  ) {
    this.#channels = channels;
    this.#settings = settings;
    this.#compute = compute;
    this.#groups = queries.map((part) => ({
      queries: part,
      lists: Array.from({ length: part.vectors[0].rows }, () => []),
    }));
  }

  add(shard: Shard): void {
    for (const { queries, lists } of this.#groups) {
      for (let from = 0; from < lists.length; from += QUERIES_PER_PRODUCT) {
        const running = lists.slice(from, from + QUERIES_PER_PRODUCT);
        const entrants = this.#shortlist(queries, from, running, shard);
        const scores = this.#fullScores(queries, from, entrants, shard);
        let at = 0;
        for (const [q, { documents, scores: rough }] of entrants.entries()) {
          for (const [p, row] of documents.entries()) {
            const document = this.#documentsSeen + row;
            running[q].push({ document, key: shard.keys[row], rough: rough[p], score: scores[at++] });
          }
          running[q].sort((a, b) => b.rough - a.rough || a.key - b.key).splice(this.#listLength);
        }
      }
    }
    this.#documentsSeen += shard.keys.length;
  }

  /** For each query, its best documents so far, best first. */
  results(): Neighbour[][] {
    return this.#groups
      .flatMap(({ lists }) => lists)
      .map((list) =>
        list.toSorted((a, b) => b.score - a.score || a.key - b.key).slice(0, this.#settings.top),
      );
  }

  get #listLength(): number {
    return Math.max(this.#settings.top, this.#settings.candidates ?? 0);
  }

  #shortlist(queries: Embedded, from: number, running: readonly Candidate[][], shard: Shard): Shortlist[] {
    const count = this.#listLength;
    const input = {
      ...this.#roughScores(queries, from, from + running.length, shard),
      penalties: shard.penalties,
      keys: shard.keys,
      floors: Float64Array.from(running, (list) => list[count - 1]?.rough ?? -Number.MAX_VALUE),
      count,
    };
    return this.#compute.team.map(shortlistTask, input, Math.ceil(running.length / QUERIES_PER_BLOCK)).flat();
  }

  #roughScores(queries: Embedded, from: number, to: number, shard: Shard): RoughScores {
    const { candidates, querySide } = this.#settings;
    if (candidates === undefined) {
      const block = queries.vectors.map((matrix) => sliceRows(matrix, from, to));
      return { scores: scoreAll(this.#channels, block, shard.vectors, querySide, this.#compute) };
    }
    if (queries.sketch === undefined || shard.sketch === undefined) {
      throw new TypeError('A search with `candidates` needs the sketches of its queries and documents.');
    }
    const postings = postingsOf.get(shard.sketch) ?? invert(shard.sketch.sparse);
    postingsOf.set(shard.sketch, postings);
    return {
      scores: multiplyTransposed(
        sliceRows(queries.sketch.dense, from, to),
        shard.sketch.dense,
        this.#compute,
      ),
      sparse: { queries: sliceRows(queries.sketch.sparse, from, to), postings },
    };
  }

  #fullScores(
    queries: Embedded,
    from: number,
    entrants: readonly Shortlist[],
    shard: Shard,
  ): ArrayLike<number> {
    const { candidates, querySide } = this.#settings;
    if (candidates === undefined) return entrants.flatMap(({ scores }) => scores);
    const rows = Int32Array.from(entrants.flatMap(({ documents }) => documents));
    const queryRows = Int32Array.from(entrants.flatMap(({ documents }, q) => documents.map(() => from + q)));
    const asking = { vectors: queries.vectors, rows: queryRows };
    const asked = { vectors: shard.vectors, rows };
    const [source, target] = querySide === 'source' ? [asking, asked] : [asked, asking];
    return scorePairs(this.#channels, source, target, this.#compute).map(
      (score, p) => score - shard.penalties[rows[p]],
    );
  }
}
