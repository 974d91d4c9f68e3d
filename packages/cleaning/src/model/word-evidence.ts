import { bothSides, type Side, type Sides } from '@isogloss/core';
import { growthAlong, type Lexicon, SLOPE, seedOf } from './learn-lexicon.js';
import { MOST_TOKENS, type Token } from './tokens.js';

/** Tokens `from` to `to`, without the last. */
export type Span = readonly [from: number, to: number];

/** For each token of two spans, ln P(token | the other span) − ln P(token). */
export type WordEvidence = (spans: Sides<Span>, isInOrder: boolean) => Sides<number[]>;

/** The share of a word's occurrences for which the lexicon may expect one of its known translations. */
const TRUST = 0.9;
/** Any position keeps this weight, since languages order their words differently. */
const FLOOR = 0.1;
const DECAY = Math.exp(-SLOPE);

/** What the lexicon of one fold knows of each token of a text. */
interface Known {
  readonly ids: number[];
  /** u */
  readonly shares: number[];
  /** ΣC(·,f), with its seed. */
  readonly linked: number[];
  /** D(f), with its seed. */
  readonly occurrences: number[];
}

/** Two tokens that may translate each other, with C(e,f)/u(e) for each direction. */
interface Link {
  readonly i: number;
  readonly j: number;
  readonly toTarget: number;
  readonly toSource: number;
}

/**
 * For a token f, with e running over the other side, w the weights of their positions and D(f) its occurrences + 1:
 * ln(1 − TRUST·ΣC(·,f)/D(f) + TRUST·Σₑ w(e,f)·C(e,f)/(D(f)·u(e))). It is 0 for a token that nothing is known of.
 */
export function openLexicon(lexicon: Lexicon): (pair: Sides<readonly Token[]>, fold: number) => WordEvidence {
  const { folds, offsets, partners, links } = lexicon;
  const numbers = bothSides((side) => new Map(Array.from(lexicon.terms[side], (term, id) => [term, id])));
  const isPresent = new Uint8Array(numbers.target.size + 1);
  const ofRow = new Float32Array(numbers.target.size + 1);

  function knownOf(tokens: readonly Token[], side: Side, fold: number): Known {
    const ids = tokens.map(({ term }) => numbers[side].get(term) ?? numbers[side].size);
    const lookUp = (values: Float32Array): number[] => ids.map((id) => values[id * folds + fold]);
    const [shares, linked] = [lookUp(lexicon.shares[side]), lookUp(lexicon.linked[side])];
    const occurrences = lookUp(lexicon.occurrences[side]).map((count, at) => Math.max(count, linked[at]) + 1);
    return { ids, shares, linked, occurrences };
  }

  /** Sets `ofRow` to C(e, f) for the terms f that are present: by a scan of a short row, or searches of a long one. */
  function loadRow(e: number, present: readonly number[], fold: number): void {
    const start = offsets[e];
    const end = offsets[e + 1];
    for (let j = 0; j < present.length; j++) ofRow[present[j]] = 0;
    if (end - start < 16 * present.length) {
      for (let at = start; at < end; at++)
        if (isPresent[partners[at]]) ofRow[partners[at]] = links[at * folds + fold];
      return;
    }
    for (const f of present) {
      let low = start;
      for (let high = end - 1; low < high; ) {
        const middle = (low + high) >>> 1;
        if (partners[middle] < f) low = middle + 1;
        else high = middle;
      }
      if (partners[low] === f) ofRow[f] = links[low * folds + fold];
    }
  }

  function linksOf(pair: Sides<readonly Token[]>, { source, target }: Sides<Known>, fold: number): Link[] {
    const found: Link[] = [];
    const targetSeeds = target.ids.map(() => 0);
    for (const f of target.ids) isPresent[f] = 1;
    for (let i = 0; i < pair.source.length; i++) {
      const a = pair.source[i];
      let sourceSeed = 0;
      loadRow(source.ids[i], target.ids, fold);
      for (let j = 0; j < pair.target.length; j++) {
        const seed = seedOf(a, pair.target[j]);
        const link = ofRow[target.ids[j]];
        if (seed + link === 0) continue;
        sourceSeed = Math.max(sourceSeed, seed);
        targetSeeds[j] = Math.max(targetSeeds[j], seed);
        const chance = a.term === pair.target[j].term ? 0 : a.chance;
        const toTarget = link / source.shares[i] + seed / Math.max(source.shares[i], chance);
        const toSource = link / target.shares[j] + seed / Math.max(target.shares[j], chance);
        found.push({ i, j, toTarget, toSource });
      }
      addSeed(source, i, sourceSeed);
    }
    targetSeeds.forEach((seed, j) => void addSeed(target, j, seed));
    for (const f of target.ids) isPresent[f] = 0;
    return found;
  }

  return (pair, fold) => {
    const known = bothSides((side) => knownOf(pair[side], side, fold));
    const found = linksOf(pair, known, fold);
    return (spans, isInOrder) => evidenceWithin(spans, isInOrder, found, known);
  };
}

function addSeed({ linked, occurrences }: Known, at: number, seed: number): void {
  linked[at] += seed;
  occurrences[at] += seed;
}

/** Σₑ w(e,f)·C(e,f)/u(e) for each token f, as scratch space. */
const sums = bothSides(() => new Float64Array(MOST_TOKENS));

function evidenceWithin(
  spans: Sides<Span>,
  isInOrder: boolean,
  links: readonly Link[],
  known: Sides<Known>,
): Sides<number[]> {
  const [[top, bottom], [left, right]] = [spans.source, spans.target];
  const [down, across] = [growthAlong(bottom - top), growthAlong(right - left)];
  const [ofSource, ofTarget] = [sums.source.fill(0, top, bottom), sums.target.fill(0, left, right)];
  for (const { i, j, toSource, toTarget } of links) {
    if (i < top || j < left || i >= bottom || j >= right) continue;
    const x = down[i - top];
    const y = across[j - left];
    const weight = isInOrder ? (x < y ? x / y : y / x) + FLOOR : 1;
    ofSource[i] += weight * toSource;
    ofTarget[j] += weight * toTarget;
  }
  function logRatios(side: Side, growth: readonly number[], others: number): number[] {
    const { linked, occurrences } = known[side];
    const [own, from] = [sums[side], spans[side][0]];
    const ratios: number[] = [];
    for (let k = 0; k < growth.length; k++) {
      // ∫ exp(−SLOPE·|x − y|) dy over 0 ≤ y ≤ 1
      const meanWeight = isInOrder ? (2 - 1 / growth[k] - growth[k] * DECAY) / SLOPE + FLOOR : 1;
      const mean = own[from + k] / (meanWeight * Math.max(others, 1));
      ratios.push(Math.log(1 + (TRUST * (mean - linked[from + k])) / occurrences[from + k]));
    }
    return ratios;
  }
  return {
    source: logRatios('source', down, across.length),
    target: logRatios('target', across, down.length),
  };
}
