import { bothSides, type Matcher, otherSide, type Sides } from '@isogloss/core';
import { SparseBuilder } from '@isogloss/linalg';
import type { Candidates } from './candidates.js';
import { type CandidateGraph, matchProbabilities } from './marginals.js';
import { type Knowledge, weighCandidates } from './weigh.js';

/** So that an unlikely pair still counts for more than no pair. */
const LEAST_WEIGHT = 1e-6;

export interface AssignOptions extends Knowledge {
  readonly matcher: Matcher;
  /** Looks closer at the likely pairs of a first assignment. What it finds is added to their log odds. */
  readonly evidence?: (first: Assignment) => readonly PairEvidence[];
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
export function assign(candidates: Candidates, options: AssignOptions): Assignment {
  const graph = weighCandidates(candidates, options);
  const edgesOf = candidates.lists.map((): number[] => []);
  for (const [edge, source] of graph.source.entries()) edgesOf[source].push(edge);
  const first = decide(graph, edgesOf, candidates, options);
  const evidence = options.evidence?.(first) ?? [];
  for (const { source, target, logRatio } of evidence)
    for (const edge of edgesOf[source]) if (graph.target[edge] === target) graph.logRatios[edge] += logRatio;
  return evidence.length === 0 ? first : decide(graph, edgesOf, candidates, options);
}

function decide(
  graph: CandidateGraph,
  edgesOf: readonly (readonly number[])[],
  candidates: Candidates,
  { allPaired, matcher, originals }: AssignOptions,
): Assignment {
  const { probabilities, mates } = matchProbabilities(graph, allPaired);
  const weights = new SparseBuilder(candidates.target.crowds.length);
  for (const edges of edgesOf) {
    for (const edge of edges) weights.add(graph.target[edge], LEAST_WEIGHT + probabilities[edge]);
    weights.endRow();
  }
  const { offsets, indices } = matcher.match(weights.build(), 1);
  const shown = originals === undefined ? probabilities : upToNearDuplicates(graph, probabilities, originals);
  const pairsOf = (source: number): AssignedPair[] =>
    edgesOf[source].map((edge) => ({ source, target: graph.target[edge], probability: shown[edge] }));
  const links = edgesOf.flatMap((_, source) =>
    offsets[source + 1] > offsets[source]
      ? pairsOf(source).filter(({ target }) => target === indices[offsets[source]])
      : [],
  );
  const likeliestFirst = (a: AssignedPair, b: AssignedPair): number => b.probability - a.probability;
  return {
    links: links.sort(likeliestFirst),
    candidatesOf: (source) => pairsOf(source).sort(likeliestFirst),
    mates,
  };
}

/** For each edge, the chance that one of its documents goes with the other or with a near-duplicate of the other. */
function upToNearDuplicates(
  graph: CandidateGraph,
  probabilities: Float64Array,
  originals: Sides<ArrayLike<number>>,
): Float64Array {
  const sums = bothSides((side) => {
    const [own, others, family] = [graph[side], graph[otherSide(side)], originals[otherSide(side)]];
    const hasCopies = new Set(Array.from(family).filter((original, row) => original !== row));
    const totals = new Map<number, number>();
    const keyOf = (edge: number): number => own[edge] * family.length + family[others[edge]];
    for (const [edge, probability] of probabilities.entries())
      if (hasCopies.has(family[others[edge]]))
        totals.set(keyOf(edge), probability + (totals.get(keyOf(edge)) ?? 0));
    return probabilities.map((probability, edge) => totals.get(keyOf(edge)) ?? probability);
  });
  return sums.source.map((sum, edge) => Math.min(1, Math.max(sum, sums.target[edge])));
}
