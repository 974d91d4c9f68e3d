import { otherSide, SIDES, type Side, type Sides } from '@isogloss/core';

const ROUNDS = 12;
/** Beforehand, a document is taken to have this many more sentences: so many with a mate, and so many related. */
const PRIOR = { sentences: 4, mates: 1, related: 1 };
/** Sums of ratios must stay finite. */
const MOST_LOG_RATIO = 300;

/** A source and a target sentence, with the log likelihood ratios that they are mates, and that they are only related. */
export type Edge = Sides<number> & { readonly logRatio: number; readonly related: number };

/**
 * The chance that each edge joins mates, given that a sentence is in at most one edge, by belief propagation (Bayati,
 * Shah and Sharma, 2008). If k of n × m sentences are joined, kᵢ of them in one way, that way has the prior odds
 * kᵢ / ((n − k + 1)(m − k + 1)). The counts are estimated too. `logRatio` is the evidence for mates against none.
 */
export function matchEdges(
  edges: readonly Edge[],
  sizes: Sides<number>,
): { readonly probabilities: number[]; readonly logRatio: number } {
  const ratioOf = (logRatio: number): number => Math.exp(Math.min(logRatio, MOST_LOG_RATIO));
  const asMates = edges.map(({ logRatio }) => ratioOf(logRatio));
  const asRelated = edges.map(({ related }) => ratioOf(related));
  const most = Math.min(sizes.source, sizes.target);
  /** For each edge, how free each of its sentences would be without it. */
  const free = { source: edges.map(() => 1), target: edges.map(() => 1) };
  let probabilities: number[] = [];
  let [mates, related] = [PRIOR.mates, PRIOR.related].map((count) => (most * count) / PRIOR.sentences);
  for (let round = 0; round < ROUNDS; round++) {
    const unjoined = (sizes.source - mates - related + 1) * (sizes.target - mates - related + 1);
    const weights = edges.map((_, edge) => (mates * asMates[edge] + related * asRelated[edge]) / unjoined);
    for (const side of SIDES) {
      const claims = weights.map((weight, edge) => weight * free[otherSide(side)][edge]);
      free[side] = freedoms(edges, side, sizes[side], claims);
    }
    const joined = weights.map(
      (weight, edge) => 1 / (1 + 1 / (weight * free.source[edge] * free.target[edge])),
    );
    probabilities = joined.map(
      (chance, edge) => (chance * mates * asMates[edge]) / unjoined / weights[edge] || 0,
    );
    const scale = most / (most + PRIOR.sentences);
    mates = scale * (sumOf(probabilities) + PRIOR.mates);
    related = scale * (sumOf(joined) - sumOf(probabilities) + PRIOR.related);
  }
  const logLikelihood = (mated: number): number => {
    const mixtures = new Array<number>(sizes.source).fill(sizes.target * (sizes.source - mated - related));
    for (const [edge, { source }] of edges.entries())
      mixtures[source] += mated * asMates[edge] + related * asRelated[edge];
    return sumOf(mixtures.map(Math.log));
  };
  return { probabilities, logRatio: logLikelihood(mates) - logLikelihood(0) };
}

function sumOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

/** 1 / (1 + the other claims on an edge's sentence). They are summed from both ends, as a difference would cancel. */
function freedoms(edges: readonly Edge[], side: Side, size: number, claims: readonly number[]): number[] {
  const [before, after] = [new Float64Array(size), new Float64Array(size)];
  const others = edges.map(() => 1);
  for (let edge = 0, back = edges.length - 1; back >= 0; edge++, back--) {
    others[edge] += before[edges[edge][side]];
    before[edges[edge][side]] += claims[edge];
    others[back] += after[edges[back][side]];
    after[edges[back][side]] += claims[back];
  }
  return others.map((sum) => 1 / sum);
}
