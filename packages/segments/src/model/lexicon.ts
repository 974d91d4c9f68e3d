import { allocate, bothSides, type Side, type Sides } from '@isogloss/core';
import { type Bead, type Bitext, shared, type Text } from './bitext.js';
import { countLinks, ONE } from './model1.js';
import type { Seed } from './seeds.js';
import { type WordPairs, wordPairs } from './word-pairs.js';

/** Taken from every count, since a pair of words that met once or twice mostly met by chance. */
export const DISCOUNT = Math.round(0.15 * ONE);
/** A term's seeds are scaled to at most this count together. */
const MOST_SEEDED = 4;
const LEAST_SHARE = 0.001;

/** How often terms translate each other, and what each example gave to that. */
export type Lexicon = {
  /** The entries of source term e run from `rows[e]` to `rows[e + 1]`. */
  readonly rows: Int32Array;
  readonly sources: Int32Array;
  readonly targets: Int32Array;
  readonly counts: Int32Array;
  /** For each entry, its seed as each side's term scales it. */
  readonly seeds: Sides<Float32Array>;
  /** For each term: its occurrences in the examples, and the sums of its discounted counts and of its seeds. */
  readonly occurrences: Sides<Int32Array>;
  readonly linked: Sides<Int32Array>;
  readonly seeded: Sides<Float32Array>;
  readonly examples: Examples;
};

/** In the order of their first source piece. Pieces count in the whole job. */
export type Examples = {
  readonly from: Sides<Int32Array>;
  readonly to: Sides<Int32Array>;
  readonly weights: Int32Array;
  /** Example x gave `counts[k]` to entry `entries[k]`, for k from `starts[x]` to `starts[x + 1]`. */
  readonly starts: Int32Array;
  readonly entries: Int32Array;
  readonly counts: Int32Array;
};

export function learnLexicon(
  { texts, vocabulary }: Bitext,
  beads: readonly Bead[],
  given: readonly Seed[],
): Lexicon {
  const size = vocabulary.terms.length;
  const pairs = wordPairs(texts, beads, given, size);
  const links = countLinks(texts, beads, pairs);
  const totals = totalsOf(pairs, links);
  const weights = beads.map(({ probability }) => Math.round(ONE * probability));
  const occurrences = bothSides((side) => occurrencesIn(texts[side], side, beads, weights, size));
  const { rows, sources, kept } = entriesWorthKeeping(pairs, totals, occurrences);
  const ofKept = (values: ArrayLike<number>): number[] => kept.map((entry) => values[entry]);
  const terms = { source: shared(Int32Array, sources), target: shared(Int32Array, ofKept(pairs.targets)) };
  const [counts, seeds] = [ofKept(totals), ofKept(pairs.seeds)];
  const discounted = counts.map((count) => Math.max(0, count - DISCOUNT));
  const seeded = bothSides((side) => sumsBy(terms[side], seeds, size));
  const corner = (key: 'from' | 'to'): Sides<Int32Array> =>
    bothSides((side) =>
      shared(
        Int32Array,
        beads.map((bead) => bead[key][side]),
      ),
    );
  return {
    rows,
    sources: terms.source,
    targets: terms.target,
    counts: shared(Int32Array, counts),
    seeds: bothSides((side) =>
      shared(
        Float32Array,
        seeds.map((seed, k) => ONE * seed * Math.min(1, MOST_SEEDED / seeded[side][terms[side][k]])),
      ),
    ),
    occurrences,
    linked: bothSides((side) => shared(Int32Array, sumsBy(terms[side], discounted, size))),
    seeded: bothSides((side) =>
      shared(
        Float32Array,
        seeded[side].map((sum) => ONE * Math.min(sum, MOST_SEEDED)),
      ),
    ),
    examples: {
      from: corner('from'),
      to: corner('to'),
      weights: shared(Int32Array, weights),
      ...giftsOf(pairs, links, kept),
    },
  };
}

function totalsOf({ targets, entries }: WordPairs, links: Uint16Array): Int32Array {
  const totals = new Int32Array(targets.length);
  for (let link = 0; link < links.length; link++) if (links[link] > 0) totals[entries[link]] += links[link];
  return totals;
}

function occurrencesIn(
  { offsets, terms }: Text,
  side: Side,
  beads: readonly Bead[],
  weights: readonly number[],
  size: number,
): Int32Array {
  const times = allocate(Int32Array, size);
  for (const [x, { from, to }] of beads.entries())
    for (let token = offsets[from[side]]; token < offsets[to[side]]; token++)
      times[terms[token]] += weights[x];
  return times;
}

/** The seeds, and the entries that explain more than a trace of their commoner term. */
function entriesWorthKeeping(
  pairs: WordPairs,
  totals: Int32Array,
  occurrences: Sides<Int32Array>,
): { rows: Int32Array; sources: number[]; kept: number[] } {
  const rows = allocate(Int32Array, pairs.rows.length);
  const [sources, kept]: number[][] = [[], []];
  for (let term = 0; term + 1 < rows.length; term++) {
    for (let entry = pairs.rows[term]; entry < pairs.rows[term + 1]; entry++) {
      const commoner = Math.max(occurrences.source[term], occurrences.target[pairs.targets[entry]]);
      if (pairs.seeds[entry] === 0 && totals[entry] - DISCOUNT <= LEAST_SHARE * commoner) continue;
      kept.push(entry);
      sources.push(term);
    }
    rows[term + 1] = kept.length;
  }
  return { rows, sources, kept };
}

function sumsBy(keys: Int32Array, values: readonly number[], size: number): Float64Array {
  const sums = new Float64Array(size);
  for (let k = 0; k < keys.length; k++) sums[keys[k]] += values[k];
  return sums;
}

/** What each example gave to the entries that were kept, under their new numbers. */
function giftsOf(
  pairs: WordPairs,
  links: Uint16Array,
  kept: readonly number[],
): Pick<Examples, 'starts' | 'entries' | 'counts'> {
  const renumbered = new Int32Array(pairs.targets.length).fill(-1);
  for (let k = 0; k < kept.length; k++) renumbered[kept[k]] = k;
  const [starts, entries, counts]: number[][] = [[0], [], []];
  for (let x = 0; x + 1 < pairs.starts.length; x++) {
    for (let link = pairs.starts[x]; link < pairs.starts[x + 1]; link++) {
      if (links[link] === 0 || renumbered[pairs.entries[link]] < 0) continue;
      entries.push(renumbered[pairs.entries[link]]);
      counts.push(links[link]);
    }
    starts.push(entries.length);
  }
  return {
    starts: shared(Int32Array, starts),
    entries: shared(Int32Array, entries),
    counts: shared(Int32Array, counts),
  };
}
