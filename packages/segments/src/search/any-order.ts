import { bothSides, SIDES, type Sides } from '@isogloss/core';
import type { Sweeps, WordEvidence } from '../model/bag-of-words.js';
import type { Point, Text } from '../model/bitext.js';
import { MOST_PIECES } from '../model/links.js';
import { type StepModel, WORD_WEIGHT } from '../model/step-model.js';
import { type Edge, matchEdges } from './matching.js';
import type { Paths } from './sweep.js';

/** Each source sentence goes on with this many targets, by its bag of words. */
const CANDIDATES = 6;
/** Sentences on one subject share names and a few words, and are no translations: about this share of their content. */
const RELATED_OVERLAP = 0.3;
/**
 * How many sentences before and after its own a candidate's bead may take in: of the source, then of the target. Never
 * of both, since two good pairs together would always outweigh one of them.
 */
const EXTENSIONS = [
  [0, 0, 0, 0],
  [1, 0, 0, 0],
  [0, 1, 0, 0],
  [0, 0, 1, 0],
  [0, 0, 0, 1],
] as const;

type Candidate = Omit<Edge, 'related'>;

/** A bead that holds a candidate, with its log weight. */
interface Variant {
  readonly from: Point;
  readonly to: Point;
  readonly candidate: number;
  logWeight: number;
}

/**
 * The beads of a pair of documents whose sentences may be in any order, and most of which may have no mate. Each
 * sentence meets every one of the other side.
 */
export function matchInAnyOrder(model: StepModel, words: Sweeps): Paths {
  const bounds = bothSides((side) => sentenceBounds(model.texts[side]));
  const candidates = bestTargets(model, words.rough(), bounds);
  const variants = variantsOf(candidates, bounds);
  weigh(variants, model, words.exact(1));
  const related = relatedLogRatios(candidates, bounds, words.exact(RELATED_OVERLAP));

  const totals = candidates.map(() => -Infinity);
  for (const { candidate, logWeight } of variants) totals[candidate] = logSum(totals[candidate], logWeight);
  const { probabilities, logRatio } = matchEdges(
    candidates.map((pair, at) => ({ ...pair, logRatio: totals[at], related: related[at] })),
    bothSides((side) => bounds[side].length - 1),
  );
  const steps = variants.map(({ from, to, candidate, logWeight }) => ({
    from,
    to,
    probability: probabilities[candidate] * Math.exp(logWeight - totals[candidate]),
  }));
  return { steps: steps.filter(({ probability }) => probability > 0), logRatio };
}

function logSum(a: number, b: number): number {
  return b === -Infinity ? a : Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)));
}

/** With no order to settle a doubtful cut, a sentence ends at each likely one. */
function sentenceBounds({ chances }: Text): number[] {
  const bounds = [0];
  for (const [piece, chance] of chances.entries())
    if (chance > 0.5 || piece + 1 - bounds[bounds.length - 1] === MOST_PIECES) bounds.push(piece + 1);
  return bounds;
}

function bestTargets(model: StepModel, words: WordEvidence, bounds: Sides<number[]>): Candidate[] {
  const columns = model.texts.target.chances.length;
  return bounds.source.slice(1).flatMap((i, source) => {
    for (let piece = bounds.source[source]; piece < i; piece++) words.advance(piece, 0, columns);
    const best: Candidate[] = [];
    for (let target = 0; target + 1 < bounds.target.length; target++) {
      const j = bounds.target[target + 1];
      const logRatio = logWeightOf(model, words, i, j, i - bounds.source[source], j - bounds.target[target]);
      if (logRatio <= (best[CANDIDATES - 1]?.logRatio ?? -Infinity)) continue;
      best[Math.min(best.length, CANDIDATES - 1)] = { source, target, logRatio };
      best.sort((a, b) => b.logRatio - a.logRatio);
    }
    return best;
  });
}

/**
 * In the order of their ends. A bead that holds two candidates goes to the better one. The other would win by it a
 * sentence that it does not claim in the matching.
 */
function variantsOf(candidates: readonly Candidate[], bounds: Sides<number[]>): Variant[] {
  const variants = new Map<string, Variant>();
  for (const [candidate, { source, target, logRatio }] of candidates.entries()) {
    for (const [above, below, left, right] of logRatio > 0 ? EXTENSIONS : EXTENSIONS.slice(0, 1)) {
      const from = { source: bounds.source[source - above], target: bounds.target[target - left] };
      const to = { source: bounds.source[source + 1 + below], target: bounds.target[target + 1 + right] };
      if (SIDES.some((side) => from[side] === undefined || to[side] === undefined)) continue;
      const key = [from.source, to.source, from.target, to.target].join();
      const holder = variants.get(key)?.candidate;
      if (holder === undefined || candidates[holder].logRatio < logRatio)
        variants.set(key, { from, to, candidate, logWeight: -Infinity });
    }
  }
  return [...variants.values()].sort((a, b) => a.to.source - b.to.source || a.to.target - b.to.target);
}

function weigh(variants: readonly Variant[], model: StepModel, words: WordEvidence): void {
  const columns = model.texts.target.chances.length;
  let piece = 0;
  for (const variant of variants) {
    const { from, to } = variant;
    while (piece < to.source) words.advance(piece++, 0, columns);
    const [height, width] = [to.source - from.source, to.target - from.target];
    variant.logWeight = logWeightOf(model, words, to.source, to.target, height, width);
  }
}

/** The candidates are in the order of the source. Lengths say nothing of sentences that are only related. */
function relatedLogRatios(
  candidates: readonly Candidate[],
  bounds: Sides<number[]>,
  words: WordEvidence,
): number[] {
  let piece = 0;
  return candidates.map(({ source, target }) => {
    const [i, j] = [bounds.source[source + 1], bounds.target[target + 1]];
    while (piece < i) words.advance(piece++, 0, bounds.target[bounds.target.length - 1]);
    return WORD_WEIGHT * words.logRatio(i - bounds.source[source], j, j - bounds.target[target]);
  });
}

function logWeightOf(
  model: StepModel,
  words: WordEvidence,
  i: number,
  j: number,
  height: number,
  width: number,
): number {
  const weight = model.beadAnywhere(i, j, height, width);
  return weight === -Infinity ? weight : weight + WORD_WEIGHT * words.logRatio(height, j, width);
}
