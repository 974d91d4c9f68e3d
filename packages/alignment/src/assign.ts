import { type Matcher, otherSide, SIDES, type Sides } from '@isogloss/core';
import { SparseBuilder } from '@isogloss/linalg';
import type { LazyCandidates } from './candidates.js';
import { startsOf } from './edges.js';
import { type CandidateGraph, type Marginals, MatchingBeliefs } from './marginals.js';
import { allowForSwaps } from './swaps.js';
import { type Knowledge, weighCandidates } from './weigh.js';

/** So that an unlikely pair still counts for more than no pair. */
const LEAST_WEIGHT = 1e-6;

export interface AssignOptions extends Knowledge {
  readonly matcher: Matcher;
  /** Looks closer at the likely pairs of a first assignment. The probabilities are averaged over what it gives. */
  readonly evidence?: (first: Assignment) => readonly Hypothesis[];
}

/** One way that the job may be. */
export interface Hypothesis {
  /** The chances of all hypotheses add up to 1. */
  readonly chance: number;
  /** Added to the log odds of these pairs. */
  readonly pairs: readonly PairEvidence[];
  /** The share of the documents without a mate that have a lookalike, which nothing tells from a mate. */
  readonly lookalikes?: number;
}

export interface PairEvidence extends Sides<number> {
  readonly logRatio: number;
}

export interface AssignedPair {
  readonly source: number;
  readonly target: number;
  readonly probability: number;
}

export interface Assignment {
  /** One to one, the likeliest first. */
  readonly links: readonly AssignedPair[];
  /** All of one source's candidates, the likeliest first. */
  candidatesOf(source: number): AssignedPair[];
  /** The expected number of true pairs, found or not. */
  readonly mates: number;
}

/** The one-to-one pairs with the greatest expected number right, each with the probability that it is. */
export function assign(candidates: LazyCandidates, options: AssignOptions): Assignment {
  const graph = weighCandidates(candidates, options);
  const starts = startsOf(graph.source, candidates.lists.length);
  const beliefs = new MatchingBeliefs(graph, options.allPaired);
  const marginalsGiven = (pairs: readonly PairEvidence[]): Marginals => {
    const logRatios = graph.logRatios.slice();
    for (const { source, target, logRatio } of pairs)
      for (let edge = starts[source]; edge < starts[source + 1]; edge++)
        if (graph.target[edge] === target) logRatios[edge] += logRatio;
    const marginals = beliefs.given({ ...graph, logRatios });
    allowForSwaps({ ...graph, logRatios }, starts, marginals.probabilities);
    return marginals;
  };
  const byScores = marginalsGiven([]);
  const first = decide(graph, starts, byScores, options);
  const hypotheses = options.evidence?.(first) ?? [];
  if (hypotheses.every(({ pairs, lookalikes }) => pairs.length === 0 && !lookalikes)) return first;
  const average = { probabilities: new Float64Array(graph.source.length), mates: 0 };
  for (const { chance, pairs, lookalikes = 0 } of hypotheses) {
    const { probabilities, mates } = pairs.length === 0 ? byScores : marginalsGiven(pairs);
    const genuine = genuineShare(mates, lookalikes, graph.sizes);
    // Lookalikes add to the non-mates where mates lie, so a sure pair keeps that share and a faint one all it had.
    for (let edge = 0; edge < probabilities.length; edge++)
      average.probabilities[edge] += chance / (1 / probabilities[edge] + 1 / genuine - 1);
    average.mates += chance * genuine * mates;
  }
  return decide(graph, starts, average, options);
}

/**
 * Of k pairs that look like mates among n × m documents, E = lookalikes · (n − k)(m − k) / max(n, m) are expected to be
 * none. exp(−E / k) is 1 − E / k, kept above 0.
 */
function genuineShare(mates: number, lookalikes: number, { source, target }: Sides<number>): number {
  const expected = (lookalikes * (source - mates) * (target - mates)) / Math.max(source, target);
  return expected > 0 ? Math.exp(-expected / mates) : 1;
}

function decide(
  graph: CandidateGraph,
  starts: Int32Array,
  { probabilities, mates }: Marginals,
  { matcher, originals }: AssignOptions,
): Assignment {
  const weights = new SparseBuilder(graph.sizes.target);
  for (let source = 0; source < starts.length - 1; source++) {
    for (let edge = starts[source]; edge < starts[source + 1]; edge++)
      weights.add(graph.target[edge], LEAST_WEIGHT + probabilities[edge]);
    weights.endRow();
  }
  const { offsets, indices } = matcher.match(weights.build(), 1);
  const shown = originals === undefined ? probabilities : upToNearDuplicates(graph, probabilities, originals);
  const pairAt = (edge: number): AssignedPair => ({
    source: graph.source[edge],
    target: graph.target[edge],
    probability: shown[edge],
  });
  const links: AssignedPair[] = [];
  for (let source = 0; source < starts.length - 1; source++)
    if (offsets[source + 1] > offsets[source])
      links.push(pairAt(graph.target.indexOf(indices[offsets[source]], starts[source])));
  const likeliestFirst = (a: AssignedPair, b: AssignedPair): number => b.probability - a.probability;
  return {
    links: links.sort(likeliestFirst),
    candidatesOf(source) {
      const pairs: AssignedPair[] = [];
      for (let edge = starts[source]; edge < starts[source + 1]; edge++) pairs.push(pairAt(edge));
      return pairs.sort(likeliestFirst);
    },
    mates,
  };
}

/** For each edge, the chance that one of its documents goes with the other or with a near-duplicate of the other. */
function upToNearDuplicates(
  graph: CandidateGraph,
  probabilities: Float64Array,
  originals: Sides<ArrayLike<number>>,
): Float64Array {
  const shown = probabilities.slice();
  for (const side of SIDES) {
    const [own, others, family] = [graph[side], graph[otherSide(side)], originals[otherSide(side)]];
    const hasCopies = new Uint8Array(family.length);
    for (let row = 0; row < family.length; row++)
      if (family[row] !== row) hasCopies[row] = hasCopies[family[row]] = 1;
    const shared: number[] = [];
    for (let edge = 0; edge < others.length; edge++) if (hasCopies[others[edge]]) shared.push(edge);
    const keyOf = (edge: number): number => own[edge] * family.length + family[others[edge]];
    const totals = new Map<number, number>();
    for (const edge of shared) totals.set(keyOf(edge), probabilities[edge] + (totals.get(keyOf(edge)) ?? 0));
    for (const edge of shared) shown[edge] = Math.min(1, Math.max(shown[edge], totals.get(keyOf(edge)) ?? 0));
  }
  return shown;
}
