import { type Compute, defaultContext, type Side } from '@isogloss/core';
import { multiplyTransposed, sliceRows } from '@isogloss/linalg';
import { postingsOf, type Run, runsOf } from './runs.js';
import { scoreAll, scorePairs, type Vectors, type WeightedChannel } from './scoring.js';
import { QUERIES_PER_BLOCK, type RoughScores, shortlistTask } from './shortlist-task.js';
import type { Sketch } from './sketch.js';

const QUERIES_PER_PRODUCT = 1024;
/** Fewer queries are taken at a time where their rough scores would be more than this. */
const SCORES_PER_PRODUCT = 1 << 24;
const SECONDS_PER_SCORE = 2e-8;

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

interface Candidate {
  readonly document: number;
  readonly key: number;
  /** What it was shortlisted by. */
  readonly rough: number;
  /** The rough score, until the full one is known. */
  score: number;
}

export interface SearchSettings {
  readonly querySide: Side;
  readonly top: number;
  /** How many documents the sketches pass on to the full score. Left out, every pair is scored in full. */
  readonly candidates?: number;
}

/**
 * Top-k search over a collection that passes by shard after shard, in memory of queries × k.
 * How the collection is cut into shards changes nothing: a document gets its full score if it is on a
 * query's running shortlist once its shard has been added, and the final shortlist is the same in any order.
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

  /** Add at once all the shards that are at hand: fewer of their documents then need a full score. */
  add(shards: readonly Shard[]): void {
    const isExact = this.#settings.candidates === undefined;
    const runs = runsOf(shards, isExact ? 0 : undefined);
    for (const { queries, lists } of this.#groups) {
      let first = this.#documentsSeen;
      for (const run of runs) {
        this.#admit(queries, lists, run, first);
        first += run.keys.length;
      }
      if (!isExact) this.#scoreInFull(queries, lists, shards);
    }
    for (const { keys } of shards) this.#documentsSeen += keys.length;
  }

  /** For each query, its best documents so far, best first. */
  results(): Neighbour[][] {
    return this.#groups
      .flatMap(({ lists }) => lists)
      .map((list) =>
        list
          .toSorted((a, b) => b.score - a.score || a.key - b.key)
          .slice(0, this.#settings.top)
          .map(({ document, score }) => ({ document, score })),
      );
  }

  get #listLength(): number {
    return Math.max(this.#settings.top, this.#settings.candidates ?? 0);
  }

  /** Puts a run's best documents on the lists. `first` is the run's position in the collection. */
  #admit(queries: Embedded, lists: Candidate[][], run: Run, first: number): void {
    const count = this.#listLength;
    const { penalties, keys } = run;
    const step = Math.min(QUERIES_PER_PRODUCT, Math.ceil(SCORES_PER_PRODUCT / keys.length));
    for (let from = 0; from < lists.length; from += step) {
      const running = lists.slice(from, from + step);
      const floors = Float64Array.from(running, (list) => list[count - 1]?.rough ?? -Number.MAX_VALUE);
      const input = { ...this.#roughScores(queries, from, from + step, run), penalties, keys, floors, count };
      const blocks = Math.ceil(running.length / QUERIES_PER_BLOCK);
      const seconds = SECONDS_PER_SCORE * running.length * keys.length;
      const shortlists = this.#compute.team.map(shortlistTask, input, blocks, { seconds }).flat();
      for (const [q, { documents, scores }] of shortlists.entries()) {
        const entrants = documents.map((row, p) => ({
          document: first + row,
          key: keys[row],
          rough: scores[p],
          score: scores[p],
        }));
        lists[from + q] =
          running[q].length === 0 ? entrants : [...running[q], ...entrants].sort(byRough).slice(0, count);
      }
    }
  }

  #roughScores(queries: Embedded, from: number, to: number, { shards }: Run): RoughScores {
    const { candidates, querySide } = this.#settings;
    if (candidates === undefined) {
      const block = queries.vectors.map((matrix) =>
        to - from < matrix.rows ? sliceRows(matrix, from, to) : matrix,
      );
      return {
        scores: shards.map(({ vectors }) =>
          scoreAll(this.#channels, block, vectors, querySide, this.#compute),
        ),
      };
    }
    const [asking, ...sketches] = [queries, ...shards].map(requireSketch);
    const block = sliceRows(asking.dense, from, to);
    return {
      scores: sketches.map(({ dense }) => multiplyTransposed(block, dense, this.#compute)),
      sparse: { queries: sliceRows(asking.sparse, from, to), postings: postingsOf(sketches) },
    };
  }

  /** Gives their full scores to the candidates that come from the shards being added. */
  #scoreInFull(queries: Embedded, lists: readonly Candidate[][], shards: readonly Shard[]): void {
    let first = this.#documentsSeen;
    for (const { vectors, penalties, keys } of shards) {
      const [entrants, queryRows]: [Candidate[], number[]] = [[], []];
      for (const [q, list] of lists.entries())
        for (const candidate of list) {
          if (candidate.document < first || candidate.document >= first + keys.length) continue;
          entrants.push(candidate);
          queryRows.push(q);
        }
      const asking = { vectors: queries.vectors, rows: new Int32Array(queryRows) };
      const asked = { vectors, rows: new Int32Array(entrants.map(({ document }) => document - first)) };
      const [source, target] = this.#settings.querySide === 'source' ? [asking, asked] : [asked, asking];
      const scores = scorePairs(this.#channels, source, target, this.#compute);
      for (const [p, entrant] of entrants.entries())
        entrant.score = Math.fround(scores[p] - penalties[asked.rows[p]]);
      first += keys.length;
    }
  }
}

function byRough(a: Candidate, b: Candidate): number {
  return b.rough - a.rough || a.key - b.key;
}

function requireSketch({ sketch }: Embedded): Sketch {
  if (sketch !== undefined) return sketch;
  throw new TypeError('A search with `candidates` needs the sketches of its queries and documents.');
}
