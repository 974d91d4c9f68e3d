import type { Side, Sides } from '@isogloss/core';

/** How many of a document's best non-mates set its level. High non-mates come in bunches, and a mate stands alone. */
const RIVALS = 3;

/** Candidate pairs: edge e joins `source[e]` with `target[e]`. */
export interface Edges extends Sides<Int32Array> {
  readonly scores: Float64Array;
}

/** For each document of one side, its edges from the highest score down. */
export class Rivals {
  readonly #scores: Float64Array;
  readonly #others: Int32Array;
  readonly #edgesOf: number[][];
  readonly #unlisted: number;

  /** `unlisted` stands for the scores of pairs that are no candidates. */
  constructor(edges: Edges, side: Side, documents: number, unlisted: number) {
    this.#scores = edges.scores;
    this.#others = side === 'source' ? edges.target : edges.source;
    this.#unlisted = unlisted;
    this.#edgesOf = Array.from({ length: documents }, () => []);
    for (const [edge, document] of edges[side].entries()) this.#edgesOf[document].push(edge);
    for (const list of this.#edgesOf) list.sort((a, b) => edges.scores[b] - edges.scores[a]);
  }

  /** A document's edge with the highest score. */
  best(document: number): number {
    return this.#edgesOf[document][0];
  }

  /**
   * The mean of a document's best scores with non-mates, apart from `partner`. An edge counts as far as it is
   * not a true pair, so a document's level is the same whether or not its mate is in the job.
   */
  level(document: number, partner: number, probabilities: Float64Array): number {
    let [sum, wanted, lowest] = [0, RIVALS, this.#unlisted];
    for (const edge of this.#edgesOf[document]) {
      lowest = this.#scores[edge];
      if (this.#others[edge] === partner) continue;
      const weight = Math.min(wanted, 1 - probabilities[edge]);
      sum += weight * lowest;
      wanted -= weight;
      if (wanted === 0) break;
    }
    return (sum + wanted * Math.min(lowest, this.#unlisted)) / RIVALS;
  }
}
