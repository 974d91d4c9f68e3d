import type { Side } from '@isogloss/core';
import { type Edges, startsOf } from './edges.js';

/** How many of a document's best non-mates set its level. High non-mates come in bunches, and a mate stands alone. */
const RIVALS = 3;

export interface Levels {
  /**
   * The mean of a document's best scores with non-mates, apart from `partner`. An edge counts as far as it is
   * not a true pair, so a document's level is the same whether or not its mate is in the job.
   */
  plain(document: number, partner: number): number;
  /**
   * The level for choosing among a document's edges: `partner` counts as far as another is the mate. Otherwise the
   * loser of two twins would have the lower level, and each round of EM would swap them.
   */
  contested(document: number, partner: number): number;
}

/** For each document of one side, its edges from the highest score down. */
export class Rivals {
  readonly #scores: Float64Array;
  readonly #own: Int32Array;
  readonly #others: Int32Array;
  readonly #starts: Int32Array;
  readonly #order: Int32Array;
  readonly #unlisted: number;

  /** `unlisted` stands for the scores of pairs that are no candidates. */
  constructor(edges: Edges, side: Side, documents: number, unlisted: number) {
    this.#scores = edges.scores;
    this.#own = edges[side];
    this.#others = side === 'source' ? edges.target : edges.source;
    this.#unlisted = unlisted;
    this.#starts = startsOf(edges[side], documents);
    this.#order = new Int32Array(edges.scores.length);
    const next = this.#starts.slice();
    for (let edge = 0; edge < edges.scores.length; edge++) this.#order[next[edges[side][edge]]++] = edge;
    const byScore = (a: number, b: number): number => edges.scores[b] - edges.scores[a] || a - b;
    for (let document = 0; document < documents; document++)
      this.#order.subarray(this.#starts[document], this.#starts[document + 1]).sort(byScore);
  }

  /** A document's edge with the highest score. */
  best(document: number): number {
    return this.#order[this.#starts[document]];
  }

  /** The documents' levels, given each edge's probability of being a true pair. */
  levels(probabilities: Float64Array): Levels {
    const mated = new Float64Array(this.#starts.length - 1);
    for (let edge = 0; edge < probabilities.length; edge++) mated[this.#own[edge]] += probabilities[edge];
    return {
      plain: (document, partner) => this.#level(document, partner, probabilities, 0),
      contested: (document, partner) => this.#level(document, partner, probabilities, mated[document]),
    };
  }

  /** `partner` counts by what is left of `mated` without it. */
  #level(document: number, partner: number, probabilities: Float64Array, mated: number): number {
    let sum = 0;
    let wanted = RIVALS;
    let lowest = this.#unlisted;
    for (let at = this.#starts[document]; at < this.#starts[document + 1] && wanted > 0; at++) {
      const edge = this.#order[at];
      lowest = this.#scores[edge];
      const whole = this.#others[edge] === partner ? mated : 1;
      const weight = Math.min(wanted, Math.max(0, whole - probabilities[edge]));
      sum += weight * lowest;
      wanted -= weight;
    }
    return (sum + wanted * Math.min(lowest, this.#unlisted)) / RIVALS;
  }
}
