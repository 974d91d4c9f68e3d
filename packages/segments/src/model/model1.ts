import { bothSides, type Sides } from '@isogloss/core';
import type { Bead, Text } from './bitext.js';
import { withRoom } from './buffers.js';
import type { WordPairs } from './word-pairs.js';

/** Counts are whole multiples of 1 / ONE, so that taking an example out and putting it back leaves no trace. */
export const ONE = 1024;
const LEAST_LINK = 0.02;
const ITERATIONS = 4;
/** A link weighs exp(−TENSION·|Δx|), where x runs from 0 to 1 along each side (Dyer, Chahuneau and Smith, 2013). */
const TENSION = 6;
const NULL_WEIGHT = 0.1;

/** One side of the example at hand. For each token: exp(±TENSION·x), u, 1 / its term's total, and two running sums. */
class ExampleSide {
  length = 0;
  rise = new Float64Array(0);
  fall = new Float64Array(0);
  chance = new Float64Array(0);
  share = new Float64Array(0);
  sum = new Float64Array(0);
  weight = new Float64Array(0);

  read(
    { offsets, characters, places, terms, rarities }: Text,
    from: number,
    to: number,
    totals: Float64Array,
  ): void {
    this.length = offsets[to] - offsets[from];
    if (this.length > this.rise.length)
      for (const key of ['rise', 'fall', 'chance', 'share', 'sum', 'weight'] as const)
        this[key] = new Float64Array(2 * this.length);
    const scale = TENSION / (characters[to] - characters[from]);
    for (let k = 0, token = offsets[from]; k < this.length; k++, token++) {
      this.rise[k] = Math.exp(scale * (places[token] - characters[from]));
      this.fall[k] = 1 / this.rise[k];
      this.chance[k] = 1 / rarities[token];
      this.share[k] = 1 / (totals[terms[token]] + 1);
      this.sum[k] = 0;
      this.weight[k] = 0;
    }
  }
}

/**
 * IBM Model 1 (Brown et al., 1993) in both directions on one table of counts, with t(f|e) = (count + u(f)) / (total + 1).
 * Returns each link's count: its posterior, averaged over the directions, times its example's probability.
 */
export function countLinks(texts: Sides<Text>, examples: readonly Bead[], pairs: WordPairs): Uint16Array {
  const { rows, targets, seeds, starts, entries } = pairs;
  const links = new Uint16Array(entries.length);
  const { source, target } = bothSides(() => new ExampleSide());
  // An entry's count from the last iteration, and beside it that of this one, so that both come in one cache line.
  const counts = new Float32Array(2 * seeds.length);
  let weights = new Float64Array(0);
  for (let iteration = 1; iteration <= ITERATIONS; iteration++) {
    const totals = bothSides(() => new Float64Array(rows.length - 1));
    for (let term = 0; term + 1 < rows.length; term++) {
      for (let entry = rows[term]; entry < rows[term + 1]; entry++) {
        const count = counts[2 * entry + 1] + seeds[entry];
        counts[2 * entry] = count;
        counts[2 * entry + 1] = 0;
        totals.source[term] += count;
        totals.target[targets[entry]] += count;
      }
    }
    for (const [x, { from, to, probability }] of examples.entries()) {
      source.read(texts.source, from.source, to.source, totals.source);
      target.read(texts.target, from.target, to.target, totals.target);
      weights = withRoom(weights, 2 * source.length * target.length);
      weighLinks(source, target, counts, entries, starts[x], weights);
      shareOut(source, target, probability, weights);
      if (iteration < ITERATIONS) addCounts(weights, counts, entries, starts[x], starts[x + 1]);
      else keepLinks(weights, links, starts[x], starts[x + 1]);
    }
  }
  return links;
}

/** For each link, its weight as the origin of the target token and of the source token. */
function weighLinks(
  source: ExampleSide,
  target: ExampleSide,
  counts: Float32Array,
  entries: Int32Array,
  first: number,
  weights: Float64Array,
): void {
  const { length, rise, fall, chance, share, sum, weight } = target;
  for (let a = 0, link = first, at = 0; a < source.length; a++) {
    const [itsRise, itsFall, itsChance, itsShare] = [
      source.rise[a],
      source.fall[a],
      source.chance[a],
      source.share[a],
    ];
    let itsSum = 0;
    let itsWeight = 0;
    for (let b = 0; b < length; b++, link++, at += 2) {
      const nearness = itsRise < rise[b] ? itsRise * fall[b] : rise[b] * itsFall;
      const count = counts[2 * entries[link]];
      const forward = nearness * (count + chance[b]) * itsShare;
      const backward = nearness * (count + itsChance) * share[b];
      weights[at] = forward;
      weights[at + 1] = backward;
      sum[b] += forward;
      weight[b] += nearness;
      itsSum += backward;
      itsWeight += nearness;
    }
    source.sum[a] = itsSum;
    source.weight[a] = itsWeight;
  }
}

/** Puts the count of link k at `weights[k]`. */
function shareOut(
  source: ExampleSide,
  target: ExampleSide,
  probability: number,
  weights: Float64Array,
): void {
  for (const { length, sum, weight, chance } of [source, target])
    for (let k = 0; k < length; k++)
      sum[k] = probability / 2 / (sum[k] + NULL_WEIGHT * weight[k] * chance[k]);
  const { length, sum } = target;
  for (let a = 0, k = 0; a < source.length; a++) {
    const itsShare = source.sum[a];
    for (let b = 0; b < length; b++, k++)
      weights[k] = weights[2 * k] * sum[b] + weights[2 * k + 1] * itsShare;
  }
}

function addCounts(
  weights: Float64Array,
  counts: Float32Array,
  entries: Int32Array,
  from: number,
  to: number,
): void {
  for (let link = from; link < to; link++) counts[2 * entries[link] + 1] += weights[link - from];
}

function keepLinks(weights: Float64Array, links: Uint16Array, from: number, to: number): void {
  for (let link = from; link < to; link++)
    if (weights[link - from] > LEAST_LINK) links[link] = ONE * weights[link - from] + 0.5;
}
