import type { Matcher } from '@isogloss/core';
import { SparseBuilder } from '@isogloss/linalg';
import { type Calibration, shareBelow } from './calibration.js';
import { type Candidates, marginsOf, sizesOf } from './candidates.js';
import type { Hubness } from './hubness.js';
import { type CandidateGraph, matchProbabilities } from './marginals.js';
import { ratiosAmongRivals } from './rivals.js';

/** So that an unlikely pair still counts for more than no pair. */
const LEAST_WEIGHT = 1e-6;

export interface AssignOptions {
  readonly hubness: Hubness;
  readonly calibration: Calibration;
  /**
   * How many pairs the calibration was fitted on, if the scores are those that `fitFusion` weighted. In a larger
   * job, a pair is then also judged by its rivals.
   */
  readonly calibratedOn?: number;
  readonly matcher: Matcher;
  /** Whether every document of the smaller side has a mate. */
  readonly allPaired: boolean;
  readonly isForbidden?: (source: number, target: number) => boolean;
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
}

/** The one-to-one pairs with the greatest expected number right, each with the probability that it is. */
export function assign(candidates: Candidates, options: AssignOptions): Assignment {
  const { graph, starts } = graphOf(candidates, options);
  const probabilities = matchProbabilities(graph, options.allPaired);
  const linksOf = (source: number): AssignedPair[] =>
    Array.from(graph.target.subarray(starts[source], starts[source + 1]), (target, at) => ({
      source,
      target,
      probability: probabilities[starts[source] + at],
    }));
  const weights = new SparseBuilder(graph.targets);
  for (let source = 0; source < candidates.lists.length; source++) {
    for (const { target, probability } of linksOf(source)) weights.add(target, LEAST_WEIGHT + probability);
    weights.endRow();
  }
  const { offsets, indices } = options.matcher.match(weights.build(), 1);
  const links = candidates.lists.flatMap((_, source) =>
    offsets[source + 1] > offsets[source]
      ? linksOf(source).filter(({ target }) => target === indices[offsets[source]])
      : [],
  );
  const likeliestFirst = (a: AssignedPair, b: AssignedPair): number => b.probability - a.probability;
  return {
    links: links.sort(likeliestFirst),
    candidatesOf: (source) => linksOf(source).sort(likeliestFirst),
  };
}

export function graphOf(
  candidates: Candidates,
  {
    hubness,
    calibration,
    calibratedOn = Number.POSITIVE_INFINITY,
    isForbidden,
  }: Omit<AssignOptions, 'matcher' | 'allPaired'>,
): { graph: CandidateGraph; starts: number[] } {
  const margins = marginsOf(candidates, hubness, calibration.crowdingShare);
  const ratios = ratiosAmongRivals(candidates, margins, calibration, calibratedOn);
  const { source: sources, target: targets } = sizesOf(candidates);
  const [from, to, logRatios, starts]: number[][] = [[], [], [], [0]];
  const missed = Float64Array.from(candidates.lists, (list, i) => {
    for (const [at, { document }] of list.entries()) {
      if (isForbidden?.(i, document)) continue;
      from.push(i);
      to.push(document);
      logRatios.push(ratios[i][at]);
    }
    starts.push(from.length);
    return shareBelow(calibration, Math.min(...margins[i])) * (1 - list.length / targets);
  });
  const edges = {
    source: Int32Array.from(from),
    target: Int32Array.from(to),
    logRatios: Float64Array.from(logRatios),
  };
  return { graph: { sources, targets, ...edges, missed }, starts };
}
