import type { Channel, DenseMatrix } from '@isogloss/core';
import { transpose, weightedSum } from '@isogloss/linalg';
import { CSLS, crowding, crowdsOf, neighboursFor } from './hubness.js';
import { largest } from './largest.js';
import { rowView } from './scoring.js';
import { deviation, mean } from './statistics.js';

// The constants were chosen on dev pairs of captions and Wikipedia, and on single sentences of novels, yearbooks and
// news, with 10% to 100% mated, in languages that the encoder knows and in five that it does not.

/** A document's rivals are its next best few. */
const RIVALS = 7;
/** The share of the documents for which a pair stands out by chance. Rare words coincide more often than cosines do. */
const BY_CHANCE = { pretrained: 0.04, others: 0.15 };
/** The other channels get credit for this share of the documents in any case, as they do better with more pairs. */
const CREDIT = 0.01;
const MOST_SHARE = 0.9;
/** A job with fewer documents a side has no spread to measure. */
const LEAST_DOCUMENTS = 3;
/** With this many pairs, hardly any of which the vectors confirm, the other channels show that the vectors are mislaid. */
const CONTRADICTION = { pairs: 10, confirmedShare: 0.1 };

/**
 * A pretrained encoder may know more than all other channels together, or nothing, and weights that are fitted to
 * guessed pairs favour whichever made the guesses. So each of the two parts counts, in units of its spread, by
 * the number of pairs that it singles out on its own. `channels` may stop after the last pretrained one.
 */
export function withPretrainedShare(
  weights: Float64Array,
  scores: readonly DenseMatrix[],
  channels: readonly Channel[],
): Float64Array {
  const isPretrained = scores.map((_, c) => channels[c]?.pretrained === true);
  if (!isPretrained.includes(true)) return weights;
  const parts = [true, false].map((kind) =>
    weightedSum(
      weights.map((weight, c) => (isPretrained[c] === kind ? weight : 0)),
      scores,
    ),
  );
  const spreads = parts.map(({ values }) => deviation(values));
  const documents = Math.min(scores[0].rows, scores[0].columns);
  if (spreads.includes(0) || documents < LEAST_DOCUMENTS) return weights;
  // With too few rivals to stand out from, neither part can show that it is the better.
  const share = documents <= RIVALS ? 0.5 : shareOf(singledOut(parts[0]), singledOut(parts[1]), documents);
  const factors = [share / spreads[0], (1 - share) / spreads[1]];
  const [before, after] = [[1, 1], factors].map((each) => deviation(weightedSum(each, parts).values));
  return weights.map((weight, c) => (weight * factors[isPretrained[c] ? 0 : 1] * before) / after);
}

type Pairs = ReadonlyMap<number, number>;

function shareOf(byPretrained: Pairs, byOthers: Pairs, documents: number): number {
  const ofPretrained = Math.max(0, byPretrained.size - BY_CHANCE.pretrained * documents);
  const ofOthers = Math.max(0, byOthers.size - BY_CHANCE.others * documents);
  const contested = [...byOthers].filter(([source]) => byPretrained.has(source));
  const confirmed = contested.filter(([source, target]) => byPretrained.get(source) === target);
  if (ofOthers >= CONTRADICTION.pairs && confirmed.length < CONTRADICTION.confirmedShare * contested.length)
    return 0;
  return Math.min(MOST_SHARE, ofPretrained / (ofPretrained + ofOthers + 1 + CREDIT * documents));
}

/** Source → target, for the pairs that lead their runners-up by more than those lead the last of the rivals. */
function singledOut(scores: DenseMatrix): Pairs {
  const hubness = { ...CSLS, neighbours: neighboursFor(Math.min(scores.rows, scores.columns)) };
  const sides = [scores, transpose(scores)];
  const penalties = sides.map((side) =>
    crowdsOf(side, hubness.neighbours).map((crowd) => hubness.strength * crowding(crowd, hubness)),
  );
  const [ofSources, ofTargets] = sides.map((side, s) =>
    penalties[s].map((_, row) => {
      const values = rowView(side, row);
      const margins = new Float64Array(values.length);
      for (let other = 0; other < values.length; other++)
        margins[other] = values[other] - penalties[1 - s][other];
      const [best, second, ...rest] = largest(margins, RIVALS + 1);
      return {
        best,
        lead: margins[best] - margins[second],
        range: margins[second] - margins[rest[RIVALS - 2]],
      };
    }),
  );
  const usualRange = mean([...ofSources, ...ofTargets].map(({ range }) => range));
  const pairs = new Map<number, number>();
  for (const [source, own] of ofSources.entries()) {
    const other = ofTargets[own.best];
    const range = ((own.range + other.range) / 2 + usualRange) / 2;
    if (other.best === source && Math.min(own.lead, other.lead) > range) pairs.set(source, own.best);
  }
  return pairs;
}
