import { bothSides, type Sides } from '@isogloss/core';
import type { Bead, Text } from './bitext.js';
import type { WordPairs } from './word-pairs.js';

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
export function countLinks(texts: Sides<Text>, examples: readonly Bead[], pairs: WordPairs): Float32Array {
  const { rows, targets, seeds, starts, entries } = pairs;
  const links = new Float32Array(entries.length);
  const { source, target } = bothSides(() => new ExampleSide());
  let counts = seeds;
  let scratch = new Float64Array(0);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const totals = bothSides(() => new Float64Array(rows.length - 1));
    for (let term = 0; term + 1 < rows.length; term++) {
      for (let entry = rows[term]; entry < rows[term + 1]; entry++) {
        totals.source[term] += counts[entry];
        totals.target[targets[entry]] += counts[entry];
      }
    }
    const next = seeds.slice();
    for (const [x, { from, to, probability }] of examples.entries()) {
      source.read(texts.source, from.source, to.source, totals.source);
      target.read(texts.target, from.target, to.target, totals.target);
      if (scratch.length < 2 * source.length * target.length)
        scratch = new Float64Array(4 * source.length * target.length);
      weighLinks(source, target, counts, entries, starts[x], scratch);
      shareOut(source, target, probability, scratch, links, starts[x]);
      for (let link = starts[x]; link < starts[x + 1]; link++) next[entries[link]] += links[link];
    }
    counts = next;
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
      const count = counts[entries[link]];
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

function shareOut(
  source: ExampleSide,
  target: ExampleSide,
  probability: number,
  weights: Float64Array,
  links: Float32Array,
  first: number,
): void {
  for (const { length, sum, weight, chance } of [source, target])
    for (let k = 0; k < length; k++)
      sum[k] = probability / 2 / (sum[k] + NULL_WEIGHT * weight[k] * chance[k]);
  const { length, sum } = target;
  for (let a = 0, link = first, at = 0; a < source.length; a++) {
    const itsShare = source.sum[a];
    for (let b = 0; b < length; b++, link++, at += 2)
      links[link] = weights[at] * sum[b] + weights[at + 1] * itsShare;
  }
}
