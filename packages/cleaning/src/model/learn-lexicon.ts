import { bothSides, type Sides } from '@isogloss/core';
import type { Token } from './tokens.js';

export interface Example extends Sides<readonly Token[]> {
  /** The one fold whose lexicon must not learn from it. A dictionary's entry has none. */
  readonly fold?: number;
}

/** For each fold, what the other folds teach. In `links` and in each side's arrays the fold varies fastest. */
export type Lexicon = {
  readonly folds: number;
  readonly terms: Sides<readonly string[]>;
  /** Source term e is linked to `partners[offsets[e]]` and so on, which ascend. */
  readonly offsets: Int32Array;
  readonly partners: Int32Array;
  /** C(e, f): how often the two are expected to translate each other, less the discount. */
  readonly links: Float32Array;
  /** ΣC for each term. */
  readonly linked: Sides<Float32Array>;
  /** How often a term came, dictionaries included. */
  readonly occurrences: Sides<Float32Array>;
  /** u: a term's share of its side's running text. The last term stands for all unknown ones. */
  readonly shares: Sides<Float32Array>;
};

const ITERATIONS = 4;
const DISCOUNT = 0.15;
const NULL_WEIGHT = 0.1;
/** Links prefer the diagonal by exp(−SLOPE·|Δx|), for positions x from 0 to 1. */
const SLOPE = 4;
/** A small memory says little about how rare its words are, so it counts as having this many more. */
const UNSEEN_TOKENS = 2000;

/** What a pair of terms counts for before anything is learnt. */
export function seedOf(a: Token, b: Token): number {
  if (a.term === b.term) return a.length < 4 && a.kind !== 'number' ? 0.6 : 2;
  return a.sound !== 0 && a.sound === b.sound ? 0.3 : 0;
}

/** Every pair of terms that meet in an example has a slot, in rows by source term. */
interface Meetings {
  readonly ids: readonly Sides<Int32Array>[];
  /** For each example, the slot of source token i and target token j, at i·n + j. */
  readonly slots: readonly Int32Array[];
  readonly offsets: Int32Array;
  readonly partners: Int32Array;
  readonly seeds: Float32Array;
}

/** IBM Model 1 in both directions on one table of counts, with a preference for the diagonal, once for each fold. */
export function learnLexicon(examples: readonly Example[], folds: number): Lexicon {
  const vocabularies = bothSides(() => new Map<string, number>());
  const ids = examples.map((example) =>
    bothSides((side) => {
      const vocabulary = vocabularies[side];
      return Int32Array.from(example[side], ({ term }) => {
        if (!vocabulary.has(term)) vocabulary.set(term, vocabulary.size);
        return vocabulary.get(term) ?? 0;
      });
    }),
  );
  const sizes = bothSides((side) => vocabularies[side].size);
  const meetings = meetingsOf(examples, ids, sizes);
  const perTerm = (): Sides<Float32Array> => bothSides((side) => new Float32Array((sizes[side] + 1) * folds));
  const [linked, occurrences, shares] = [perTerm(), perTerm(), perTerm()];
  const kept = new Map<number, Float32Array>();

  for (let fold = 0; fold < folds; fold++) {
    const training = [...examples.keys()].filter((at) => examples[at].fold !== fold);
    const own = bothSides((side) => {
      const inText = new Float32Array(sizes[side] + 1);
      let total = UNSEEN_TOKENS;
      for (const at of training) {
        for (const id of ids[at][side]) occurrences[side][id * folds + fold]++;
        if (examples[at].fold === undefined) continue;
        for (const id of ids[at][side]) inText[id]++;
        total += ids[at][side].length;
      }
      const share = inText.map((count) => (count + 0.5) / total);
      for (const [id, value] of share.entries()) shares[side][id * folds + fold] = value;
      return share;
    });
    const counts = expectedLinks(meetings, training, own);
    for (let slot = 0; slot < counts.length; slot++) {
      if (counts[slot] <= DISCOUNT) continue;
      const links = kept.get(slot) ?? new Float32Array(folds);
      links[fold] = counts[slot] - DISCOUNT;
      kept.set(slot, links);
    }
  }

  const offsets = new Int32Array(sizes.source + 2);
  const partners = new Int32Array(kept.size);
  const links = new Float32Array(kept.size * folds);
  let next = 0;
  for (let e = 0; e < sizes.source; e++) {
    for (let slot = meetings.offsets[e]; slot < meetings.offsets[e + 1]; slot++) {
      const its = kept.get(slot);
      if (its === undefined) continue;
      const f = meetings.partners[slot];
      partners[next] = f;
      links.set(its, next++ * folds);
      for (let fold = 0; fold < folds; fold++) {
        linked.source[e * folds + fold] += its[fold];
        linked.target[f * folds + fold] += its[fold];
      }
    }
    offsets[e + 1] = next;
  }
  offsets[sizes.source + 1] = next;
  const terms = bothSides((side) => [...vocabularies[side].keys()]);
  return { folds, terms, offsets, partners, links, linked, occurrences, shares };
}

function meetingsOf(
  examples: readonly Example[],
  ids: readonly Sides<Int32Array>[],
  sizes: Sides<number>,
): Meetings {
  const places = Array.from({ length: sizes.source }, (): [example: number, position: number][] => []);
  for (const [at, { source }] of ids.entries())
    for (const [i, e] of source.entries()) places[e].push([at, i]);
  const slots = ids.map(({ source, target }) => new Int32Array(source.length * target.length));
  const cells = slots.reduce((sum, { length }) => sum + length, 0);
  const [offsets, partners, seeds] = [
    new Int32Array(sizes.source + 1),
    new Int32Array(cells),
    new Float32Array(cells),
  ];
  const slotOf = new Int32Array(sizes.target).fill(-1);
  for (const [e, own] of places.entries()) {
    const start = offsets[e];
    let end = start;
    for (const [at] of own) {
      for (const f of ids[at].target) {
        if (slotOf[f] >= start) continue;
        slotOf[f] = end;
        partners[end++] = f;
      }
    }
    partners.subarray(start, end).sort();
    for (let slot = start; slot < end; slot++) slotOf[partners[slot]] = slot;
    for (const [at, i] of own) {
      const { target } = ids[at];
      for (let j = 0; j < target.length; j++) {
        const slot = slotOf[target[j]];
        slots[at][i * target.length + j] = slot;
        seeds[slot] ||= seedOf(examples[at].source[i], examples[at].target[j]);
      }
    }
    offsets[e + 1] = end;
  }
  const count = offsets[sizes.source];
  return { ids, slots, offsets, partners: partners.slice(0, count), seeds: seeds.slice(0, count) };
}

/** exp(slope·x) for each of `count` positions, so that exp(−slope·|Δx|) is a ratio of two of them. */
export function growthAlong(count: number, slope: number): Float64Array {
  const growth = new Float64Array(count);
  for (let at = 0; at < count; at++) growth[at] = Math.exp((slope * (at + 0.5)) / count);
  return growth;
}

/** EM, with t(f | e) = (count + seed + u(f)) / (e's counts + 1). A link gets the mean of its two posteriors. */
function expectedLinks(
  { ids, slots, seeds }: Meetings,
  training: readonly number[],
  u: Sides<Float32Array>,
): Float32Array {
  let counts = new Float32Array(seeds.length);
  let totals = bothSides((side) => new Float32Array(u[side].length));
  const longest = slots.reduce((most, { length }) => Math.max(most, length), 0);
  const [forward, backward] = [new Float64Array(longest), new Float64Array(longest)];
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const [nextCounts, nextTotals] = [
      new Float32Array(counts.length),
      bothSides((side) => new Float32Array(u[side].length)),
    ];
    for (let slot = 0; slot < counts.length; slot++) counts[slot] += seeds[slot];
    for (const at of training) {
      const { source, target } = ids[at];
      const [m, n, slot] = [source.length, target.length, slots[at]];
      const [along, across] = [growthAlong(m, SLOPE), growthAlong(n, SLOPE)];
      const [ofSource, ofTarget, perTarget] = [new Float64Array(m), new Float64Array(n), new Float64Array(n)];
      for (let j = 0; j < n; j++) perTarget[j] = 1 / (totals.target[target[j]] + 1);
      for (let i = 0, cell = 0; i < m; i++) {
        const [ue, perSource] = [u.source[source[i]], 1 / (totals.source[source[i]] + 1)];
        for (let j = 0; j < n; j++, cell++) {
          const weight = along[i] < across[j] ? along[i] / across[j] : across[j] / along[i];
          const count = counts[slot[cell]];
          const uf = u.target[target[j]];
          forward[cell] = weight * (count + uf) * perSource;
          backward[cell] = weight * (count + ue) * perTarget[j];
          ofTarget[j] += forward[cell] + NULL_WEIGHT * weight * uf;
          ofSource[i] += backward[cell] + NULL_WEIGHT * weight * ue;
        }
      }
      for (let j = 0; j < n; j++) ofTarget[j] = 0.5 / ofTarget[j];
      for (let i = 0, cell = 0; i < m; i++) {
        const share = 0.5 / ofSource[i];
        let sum = 0;
        for (let j = 0; j < n; j++, cell++) {
          const link = forward[cell] * ofTarget[j] + backward[cell] * share;
          nextCounts[slot[cell]] += link;
          nextTotals.target[target[j]] += link;
          sum += link;
        }
        nextTotals.source[source[i]] += sum;
      }
    }
    [counts, totals] = [nextCounts, nextTotals];
  }
  return counts;
}
