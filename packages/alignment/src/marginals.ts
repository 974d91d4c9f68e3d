import { bothSides, otherSide, SIDES, type Sides } from '@isogloss/core';
import { groupBy } from './edges.js';
import { fixedPoint } from './fixed-point.js';
import { Inboxes } from './inboxes.js';

const SWEEPS = 2;
const FINAL_SWEEPS = 30;
/** Products of a few ratios must stay finite, and clear of the slow subnormal numbers. */
const MIN_LOG_RATIO = -40;
const MAX_LOG_RATIO = 200;

/** Candidate pairs: edge e joins `source[e]` with `target[e]`. */
export interface CandidateGraph extends EdgeWeights {
  readonly sizes: Sides<number>;
  readonly source: Int32Array;
  readonly target: Int32Array;
}

interface EdgeWeights {
  /** The log likelihood ratio of each edge, mates against non-mates. */
  readonly logRatios: Float64Array;
  /** The share of mates that score too low to be among the edges. */
  readonly missed: number;
}

export interface Marginals {
  /** For each edge. */
  readonly probabilities: Float64Array;
  /** The expected number of true pairs, among the edges or not. */
  readonly mates: number;
}

/**
 * The probability that each edge is a true pair, given that a document has at most one mate.
 *
 * With k mates among n × m documents, an edge weighs ratio · k / ((n − k + 1)(m − k + 1)). Belief propagation
 * gives the marginals of the matching. Unless all are paired, k is the value that equals their sum, so the
 * prior comes from the pool itself, whether none of it has mates or all.
 */
export class MatchingBeliefs {
  readonly #sizes: Sides<number>;
  readonly #allPaired: boolean;
  readonly #inboxes: Sides<Inboxes>;

  constructor(graph: Omit<CandidateGraph, keyof EdgeWeights>, allPaired: boolean) {
    const groups = bothSides((side) => groupBy(graph[side], graph.sizes[side]));
    this.#sizes = graph.sizes;
    this.#allPaired = allPaired;
    this.#inboxes = bothSides(
      (side) => new Inboxes(groups[side], graph[otherSide(side)], groups[otherSide(side)]),
    );
  }

  given({ logRatios, missed }: EdgeWeights): Marginals {
    const ratios = new Float64Array(logRatios.length);
    for (let edge = 0; edge < ratios.length; edge++)
      ratios[edge] = Math.exp(Math.max(MIN_LOG_RATIO, Math.min(logRatios[edge], MAX_LOG_RATIO)));
    for (const side of SIDES) this.#inboxes[side].reset(ratios);
    const supposed = this.#allPaired ? 1 : fixedPoint((share) => this.#settle(share, missed, SWEEPS));
    const share = this.#settle(supposed, missed, FINAL_SWEEPS);
    return {
      probabilities: this.#inboxes.source.probabilities(),
      mates: share * Math.min(this.#sizes.source, this.#sizes.target),
    };
  }

  /** Supposes that this share of the smaller side has mates, and returns the share that then follows. */
  #settle(share: number, missed: number, sweeps: number): number {
    const sizes = this.#sizes;
    const { source, target } = this.#inboxes;
    const most = Math.min(sizes.source, sizes.target);
    // The pair that is being judged counts as one of the mates.
    const mates = 1 + share * (most - 1);
    const free = bothSides((side) => sizes[side] - mates + 1);
    const prior = mates / (free.source * free.target);
    // Staying unmatched weighs 1. The pairs outside the graph add to that, as a mean field.
    source.suppose(prior, 1 + prior * free.target * missed);
    target.suppose(prior, 1 + prior * free.source * missed);
    source.answer(target);
    for (let sweep = 0; sweep < sweeps; sweep++) {
      target.answer(source);
      source.answer(target);
    }
    return source.mated() / most;
  }
}
