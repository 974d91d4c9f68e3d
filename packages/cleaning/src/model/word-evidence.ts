import { bothSides, type Sides } from '@isogloss/core';
import { growthAlong, type Lexicon, seedOf } from './learn-lexicon.js';
import type { Token } from './tokens.js';

/** Tokens `from` to `to`, without the last. */
export type Span = readonly [from: number, to: number];

/** For each token of two spans, ln P(token | the other span) − ln P(token). With a `slope` of 0, order is ignored. */
export type WordEvidence = (spans: Sides<Span>, slope: number) => Sides<Float64Array>;

/** The share of a word's occurrences for which the lexicon may expect one of its known translations. */
const TRUST = 0.9;
/** Any position keeps this weight, since languages order their words differently. */
const FLOOR = 0.1;

/**
 * For a token f, with e running over the other side, w the weights of their positions and D(f) its occurrences + 1:
 * ln(1 − TRUST·ΣC(·,f)/D(f) + TRUST·Σₑ w(e,f)·C(e,f)/(D(f)·u(e))). It is 0 for a token that nothing is known of.
 */
export function openLexicon(lexicon: Lexicon): (pair: Sides<readonly Token[]>, fold: number) => WordEvidence {
  const { folds, offsets, partners, links } = lexicon;
  const numbers = bothSides((side) => new Map(lexicon.terms[side].map((term, id) => [term, id])));

  function linkOf(e: number, f: number, fold: number): number {
    let low = offsets[e];
    for (let high = offsets[e + 1]; low < high; ) {
      const middle = (low + high) >>> 1;
      if (partners[middle] < f) low = middle + 1;
      else high = middle;
    }
    return low < offsets[e + 1] && partners[low] === f ? links[low * folds + fold] : 0;
  }

  return (pair, fold) => {
    const ids = bothSides((side) =>
      pair[side].map(({ term }) => numbers[side].get(term) ?? numbers[side].size),
    );
    const ofTerms = (values: Sides<Float32Array>): Sides<number[]> =>
      bothSides((side) => ids[side].map((id) => values[side][id * folds + fold]));
    const [shares, linked, occurrences] = [lexicon.shares, lexicon.linked, lexicon.occurrences].map(ofTerms);
    const seeds = bothSides((side) => new Float64Array(pair[side].length));
    /** The few pairs of tokens that have a link, with C(e,f)/u(e) for each direction. */
    const found: { i: number; j: number; toTarget: number; toSource: number }[] = [];
    for (const [i, a] of pair.source.entries()) {
      for (let j = 0; j < pair.target.length; j++) {
        const b = pair.target[j];
        const [seed, link] = [seedOf(a, b), linkOf(ids.source[i], ids.target[j], fold)];
        if (seed + link === 0) continue;
        seeds.source[i] = Math.max(seeds.source[i], seed);
        seeds.target[j] = Math.max(seeds.target[j], seed);
        const chance = a.term === b.term ? 0 : a.chance;
        const lift = (u: number): number => link / u + seed / Math.max(u, chance);
        found.push({ i, j, toTarget: lift(shares.source[i]), toSource: lift(shares.target[j]) });
      }
    }

    return (spans, slope) => {
      const [[i0, i1], [j0, j1]] = [spans.source, spans.target];
      const [along, across] = [growthAlong(i1 - i0, slope), growthAlong(j1 - j0, slope)];
      const sums = { source: new Float64Array(i1 - i0), target: new Float64Array(j1 - j0) };
      for (const { i, j, toTarget, toSource } of found) {
        if (i < i0 || i >= i1 || j < j0 || j >= j1) continue;
        const ratio = along[i - i0] / across[j - j0];
        const weight = Math.min(ratio, 1 / ratio) + FLOOR;
        sums.source[i - i0] += (weight * toSource) / (j1 - j0);
        sums.target[j - j0] += (weight * toTarget) / (i1 - i0);
      }
      return bothSides((side) => {
        const growth = side === 'source' ? along : across;
        return sums[side].map((sum, k) => {
          const at = spans[side][0] + k;
          // ∫ exp(−slope·|x − y|) dy over 0 ≤ y ≤ 1
          const meanWeight =
            (slope === 0 ? 1 : (2 - 1 / growth[k] - growth[k] / Math.exp(slope)) / slope) + FLOOR;
          const known = Math.max(occurrences[side][at], linked[side][at]) + seeds[side][at] + 1;
          return Math.log(1 + (TRUST * (sum / meanWeight - linked[side][at] - seeds[side][at])) / known);
        });
      });
    };
  };
}
