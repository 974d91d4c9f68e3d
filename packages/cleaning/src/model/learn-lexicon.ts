import { bothSides, type Sides } from '@isogloss/core';
import { MOST_TOKENS, type Token } from './tokens.js';

export interface Example extends Sides<readonly Token[]> {
  /** The one fold whose lexicon must not learn from it. A dictionary's entry has none. */
  readonly fold?: number;
}

/** For each fold, what the other folds teach. In `links` and in each side's arrays the fold varies fastest. */
export type Lexicon = {
  readonly folds: number;
  readonly terms: Sides<Int32Array>;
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

const ITERATIONS = 3;
const DISCOUNT = 0.08;
const NULL_WEIGHT = 0.1;
/** Links prefer the diagonal by exp(−SLOPE·|Δx|), for positions x from 0 to 1. */
export const SLOPE = 5;
/** In pairs of tokens. A longer example would cost more than it teaches. */
export const LONGEST_EXAMPLE = 150 * 150;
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
export function learnLexicon(given: readonly Example[], folds: number): Lexicon {
  const examples = given.filter(({ source, target }) => source.length * target.length <= LONGEST_EXAMPLE);
  const vocabularies = bothSides(() => new Map<number, number>());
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
  const terms = bothSides((side) => Int32Array.from(vocabularies[side].keys()));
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

const growths: (readonly number[])[] = [];

/** exp(SLOPE·x) for each of `count` positions, so that exp(−SLOPE·|Δx|) is a ratio of two of them. */
export function growthAlong(count: number): readonly number[] {
  growths[count] ??= Array.from({ length: count }, (_, at) => Math.exp((SLOPE * (at + 0.5)) / count));
  return growths[count];
}

/** Expected links by slot, and their totals by term. */
interface Counts extends Sides<Float32Array> {
  readonly links: Float32Array;
}

/** EM, with t(f | e) = (count + seed + u(f)) / (e's counts + 1). */
function expectedLinks(
  { ids, slots, seeds }: Meetings,
  training: readonly number[],
  u: Sides<Float32Array>,
): Float32Array {
  const newCounts = (): Counts => ({
    links: new Float32Array(seeds.length),
    source: new Float32Array(u.source.length),
    target: new Float32Array(u.target.length),
  });
  let counts = newCounts();
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const next = newCounts();
    for (let slot = 0; slot < seeds.length; slot++) counts.links[slot] += seeds[slot];
    for (const at of training) addLinks(ids[at], slots[at], u, counts, next);
    counts = next;
  }
  return counts.links;
}

const forward = new Float32Array(LONGEST_EXAMPLE);
const backward = new Float32Array(LONGEST_EXAMPLE);
const ofSource = new Float64Array(MOST_TOKENS);
const ofTarget = new Float64Array(MOST_TOKENS);
const perTarget = new Float64Array(MOST_TOKENS);
const targetShares = new Float64Array(MOST_TOKENS);

/** One example's E step. A link gets the mean of its posteriors in the two directions. */
function addLinks(
  { source, target }: Sides<Int32Array>,
  slots: Int32Array,
  u: Sides<Float32Array>,
  counts: Counts,
  next: Counts,
): void {
  const n = target.length;
  const along = growthAlong(source.length);
  const across = growthAlong(n);
  const { links } = counts;
  for (let j = 0; j < n; j++) {
    perTarget[j] = 1 / (counts.target[target[j]] + 1);
    targetShares[j] = u.target[target[j]];
    ofTarget[j] = 0;
  }
  for (let i = 0, cell = 0; i < source.length; i++) {
    const share = u.source[source[i]];
    const perSource = 1 / (counts.source[source[i]] + 1);
    const here = along[i];
    let total = 0;
    for (let j = 0; j < n; j++, cell++) {
      const weight = here < across[j] ? here / across[j] : across[j] / here;
      const count = links[slots[cell]];
      const ahead = weight * (count + targetShares[j]) * perSource;
      const back = weight * (count + share) * perTarget[j];
      forward[cell] = ahead;
      backward[cell] = back;
      ofTarget[j] += ahead + NULL_WEIGHT * weight * targetShares[j];
      total += back + NULL_WEIGHT * weight * share;
    }
    ofSource[i] = 0.5 / total;
  }
  for (let j = 0; j < n; j++) ofTarget[j] = 0.5 / ofTarget[j];
  const { links: nextLinks, target: nextTotals } = next;
  for (let i = 0, cell = 0; i < source.length; i++) {
    let total = 0;
    for (let j = 0; j < n; j++, cell++) {
      const link = forward[cell] * ofTarget[j] + backward[cell] * ofSource[i];
      nextLinks[slots[cell]] += link;
      nextTotals[target[j]] += link;
      total += link;
    }
    next.source[source[i]] += total;
  }
}
