import { otherSide, type Side } from '@isogloss/core';
import { type Edges, gather, groupBy } from './edges.js';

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
  readonly #starts: Int32Array;
  // These are by place, so that a document's edges lie together in memory.
  readonly #edges: Int32Array;
  readonly #scores: Float64Array;
  readonly #partners: Int32Array;
  readonly #unlisted: number;

  /** `unlisted` stands for the scores of pairs that are no candidates. */
  constructor(edges: Edges, side: Side, documents: number, unlisted: number) {
    const { starts, edges: order } = groupBy(edges[side], documents);
    const byScore = (a: number, b: number): number => edges.scores[b] - edges.scores[a] || a - b;
    for (let document = 0; document < documents; document++)
      order.subarray(starts[document], starts[document + 1]).sort(byScore);
    this.#starts = starts;
    this.#edges = order;
    this.#scores = gather(edges.scores, order, new Float64Array(order.length));
    this.#partners = gather(edges[otherSide(side)], order, new Int32Array(order.length));
    this.#unlisted = unlisted;
  }

  /** A document's edge with the highest score. */
  best(document: number): number {
    return this.#edges[this.#starts[document]];
  }

  /** The documents' levels, given each edge's probability of being a true pair. */
  levels(ofEdges: Float64Array): Levels {
    const starts = this.#starts;
    const probabilities = gather(ofEdges, this.#edges, new Float64Array(ofEdges.length));
    const mated = new Float64Array(starts.length - 1);
    for (let document = 0; document < mated.length; document++)
      for (let place = starts[document]; place < starts[document + 1]; place++)
        mated[document] += probabilities[place];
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
    for (let place = this.#starts[document]; place < this.#starts[document + 1] && wanted > 0; place++) {
      lowest = this.#scores[place];
      const whole = this.#partners[place] === partner ? mated : 1;
      const weight = Math.min(wanted, Math.max(0, whole - probabilities[place]));
      sum += weight * lowest;
      wanted -= weight;
    }
    return (sum + wanted * Math.min(lowest, this.#unlisted)) / RIVALS;
  }
}
