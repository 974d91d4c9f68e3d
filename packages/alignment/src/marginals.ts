import type { Sides } from '@isogloss/core';

const BISECTIONS = 9;
const SWEEPS = 2;
const FINAL_SWEEPS = 30;
/** Products of a few ratios must stay finite, and clear of the slow subnormal numbers. */
const MIN_LOG_RATIO = -40;
const MAX_LOG_RATIO = 200;

/** Candidate pairs: edge e joins `source[e]` with `target[e]`. */
export interface CandidateGraph {
  readonly sizes: Sides<number>;
  readonly source: Int32Array;
  readonly target: Int32Array;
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
export function matchProbabilities(graph: CandidateGraph, allPaired: boolean): Marginals {
  const beliefs = new Beliefs(graph);
  let [low, high] = [allPaired ? 1 : 0, 1];
  for (let step = 0; step < BISECTIONS && !allPaired; step++) {
    const share = (low + high) / 2;
    if (beliefs.settle(share, SWEEPS) > share) low = share;
    else high = share;
  }
  const share = beliefs.settle((low + high) / 2, FINAL_SWEEPS);
  return {
    probabilities: beliefs.probabilities,
    mates: share * Math.min(graph.sizes.source, graph.sizes.target),
  };
}

class Beliefs {
  readonly probabilities: Float64Array;
  readonly #graph: CandidateGraph;
  readonly #ratios: Float64Array;
  readonly #weights: Float64Array;
  /** For each edge, how free its source or its target would be without it. */
  readonly #sourceFree: Float64Array;
  readonly #targetFree: Float64Array;

  constructor(graph: CandidateGraph) {
    this.#graph = graph;
    this.#ratios = graph.logRatios.map((value) =>
      Math.exp(Math.max(MIN_LOG_RATIO, Math.min(value, MAX_LOG_RATIO))),
    );
    this.#weights = new Float64Array(graph.source.length);
    this.#sourceFree = new Float64Array(graph.source.length);
    this.#targetFree = new Float64Array(graph.source.length).fill(1);
    this.probabilities = new Float64Array(graph.source.length);
  }

  /** Supposes that this share of the smaller side has mates, and returns the share that then follows. */
  settle(share: number, sweeps: number): number {
    const { sizes, source, target, missed } = this.#graph;
    const { source: sources, target: targets } = sizes;
    const most = Math.min(sources, targets);
    // The pair that is being judged counts as one of the mates.
    const mates = 1 + share * (most - 1);
    const [freeSources, freeTargets] = [sources - mates + 1, targets - mates + 1];
    const prior = mates / (freeSources * freeTargets);
    // Staying unmatched weighs 1. The pairs outside the graph add to that, as a mean field.
    const sourceSlack = new Float64Array(sources).fill(1 + prior * freeTargets * missed);
    const targetSlack = new Float64Array(targets).fill(1 + prior * freeSources * missed);
    const weights = this.#weights;
    for (let edge = 0; edge < weights.length; edge++) weights[edge] = prior * this.#ratios[edge];
    let totals: Float64Array = sourceSlack;
    for (let sweep = 0; sweep <= sweeps; sweep++) {
      if (sweep > 0) pass(target, weights, this.#sourceFree, targetSlack, this.#targetFree);
      totals = pass(source, weights, this.#targetFree, sourceSlack, this.#sourceFree);
    }
    for (let edge = 0; edge < weights.length; edge++) {
      this.probabilities[edge] = (weights[edge] * this.#targetFree[edge]) / totals[source[edge]];
    }
    return totals.reduce((sum, total) => sum + 1 - 1 / total, 0) / most;
  }
}

/**
 * outgoing[e] = 1 / (slack + Σ weight · incoming over the other edges at e's node). Returns each node's whole
 * sum. The largest term is kept apart, since taking it off the whole again would cancel all the rest.
 */
function pass(
  nodes: Int32Array,
  weights: Float64Array,
  incoming: Float64Array,
  slack: Float64Array,
  outgoing: Float64Array,
): Float64Array {
  const [peak, rest] = [new Float64Array(slack.length), slack.slice()];
  for (let edge = 0; edge < nodes.length; edge++) {
    const node = nodes[edge];
    const term = weights[edge] * incoming[edge];
    const highest = peak[node];
    if (term > highest) {
      peak[node] = term;
      rest[node] += highest;
    } else rest[node] += term;
  }
  for (let edge = 0; edge < nodes.length; edge++) {
    const node = nodes[edge];
    outgoing[edge] = 1 / (rest[node] + (peak[node] - weights[edge] * incoming[edge]));
  }
  return rest.map((sum, node) => sum + peak[node]);
}
