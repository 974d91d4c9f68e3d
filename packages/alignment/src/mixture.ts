import { bothSides, type Sides } from '@isogloss/core';
import { type Edges, gather, mapEdges, pickEdges } from './edges.js';
import { MatchingBeliefs } from './marginals.js';
import { logRatioAt, type Mates, type Prior, shareOfMatesBelow, updateMates } from './mates.js';
import { type Levels, Rivals } from './rivals.js';
import { mean, sum } from './statistics.js';
import { fitSurprisal } from './surprisal.js';

// The constants of this model, here and in the files that it imports, were chosen on dev splits of captions, speeches,
// help pages and single sentences. bench/alignment.js measures a change.

/** The share of each document's level that is taken off a pair's score. */
const LEVEL_SHARE = 0.45;
/** The non-mates' tail is fitted on this many margins for each document of the larger side. */
const PEAKS_PER_DOCUMENT = 3;
/** The tail has two parameters, for which the edges of this many sources are plenty. */
const MOST_SAMPLED = 10_000;
/** A job whose mates lie far from the prior takes more rounds: until their mean surprisal moves less than `settled`. */
const EM_ROUNDS = { least: 4, most: 10, settled: 0.25 };

/** How a job's mates and non-mates score. */
export interface Mixture {
  /** The log likelihood ratio of mates to non-mates. */
  logRatio(source: number, target: number, score: number): number;
  /** The share of mates that score too low to be among these edges. */
  missedBy(edges: Edges): number;
}

export interface MixtureSettings {
  readonly sizes: Sides<number>;
  readonly prior: Prior;
  /** How far apart the scores of high non-mates are expected to lie. */
  readonly unit: number;
  readonly allPaired: boolean;
}

/**
 * A two-groups model (Efron, 2008) under the one-to-one constraint, fitted by EM from the mutual best pairs.
 * E: the marginals of the matching. M: each document's level, the non-mates' tail, and the mates' distribution.
 */
export function fitMixture(edges: Edges, { sizes, prior, unit, allPaired }: MixtureSettings): Mixture {
  const unlisted = mean(pickEdges(edges, lowestOfEachSource(edges)).scores);
  const rivals = bothSides((side) => new Rivals(edges, side, sizes[side], unlisted));
  const pairs = sizes.source * sizes.target;
  const peaks = Math.min(PEAKS_PER_DOCUMENT * Math.max(sizes.source, sizes.target), edges.scores.length / 2);
  const sample = sampleOf(edges);
  const sampled = sample.edges.length / edges.scores.length || 1;
  const tail = { pairs: sampled * pairs, peaks: sampled * peaks, unit, shape: prior.shape };
  const beliefs = new MatchingBeliefs({ ...edges, sizes }, allPaired);
  let mates: Mates = prior;
  let moved = 0;
  let probabilities: Float64Array = edges.scores.map((_, edge) =>
    rivals.source.best(edges.source[edge]) === edge && rivals.target.best(edges.target[edge]) === edge
      ? 0.5
      : 0,
  );
  for (let round = 0; ; round++) {
    const levels = bothSides((side) => rivals[side].levels(probabilities));
    const surprisalOf = fitSurprisal(
      mapEdges(sample, marginBy(levels, 'plain')),
      gather(probabilities, sample.edges, new Float64Array(sample.edges.length)),
      tail,
    );
    const contestedMargin = marginBy(levels, 'contested');
    const surprisalAt = (source: number, target: number, score: number): number =>
      surprisalOf(contestedMargin(source, target, score));
    const cutoffOf = (listed: Edges): number =>
      mean(mapEdges(pickEdges(listed, lowestOfEachSource(listed)), surprisalAt));
    const missedBy = (listed: Edges, cutoff = cutoffOf(listed)): number =>
      shareOfMatesBelow(mates, cutoff) * Math.max(0, 1 - listed.scores.length / pairs);
    if (round >= (moved < EM_ROUNDS.settled ? EM_ROUNDS.least : EM_ROUNDS.most))
      return {
        logRatio: (source, target, score) => logRatioAt(mates, surprisalAt(source, target, score)),
        missedBy,
      };
    const surprisals = mapEdges(edges, surprisalAt);
    const cutoff = cutoffOf(sample);
    const missed = missedBy(edges, cutoff);
    const logRatios = surprisals.map((surprisal) => logRatioAt(mates, surprisal));
    const marginals = beliefs.given({ logRatios, missed });
    probabilities = marginals.probabilities;
    const hidden = Math.max(0, marginals.mates - sum(probabilities));
    const updated = updateMates(mates, prior, surprisals, probabilities, { hidden, cutoff });
    moved = Math.abs(updated.mean - mates.mean);
    mates = updated;
  }
}

/** The edges of evenly spaced sources, and their numbers among all. */
function sampleOf(all: Edges): Edges & { readonly edges: Int32Array } {
  const stride = Math.ceil(((all.source.at(-1) ?? 0) + 1) / MOST_SAMPLED);
  const picked: number[] = [];
  for (let edge = 0; edge < all.source.length; edge++) if (all.source[edge] % stride === 0) picked.push(edge);
  const edges = Int32Array.from(picked);
  return { ...pickEdges(all, edges), edges };
}

function marginBy(
  levels: Sides<Levels>,
  kind: keyof Levels,
): (source: number, target: number, score: number) => number {
  const [ofSource, ofTarget] = [levels.source[kind], levels.target[kind]];
  return (source, target, score) =>
    score - LEVEL_SHARE * (ofSource(source, target) + ofTarget(target, source));
}

function lowestOfEachSource({ source, scores }: Edges): Int32Array {
  const lowest: number[] = [];
  for (let edge = 0; edge < scores.length; edge++) {
    if (source[edge] !== source[edge - 1]) lowest.push(edge);
    else if (scores[edge] <= scores[lowest[lowest.length - 1]]) lowest[lowest.length - 1] = edge;
  }
  return Int32Array.from(lowest);
}
