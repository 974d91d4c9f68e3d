import { allocate, bothSides, SIDES, type Sides } from '@isogloss/core';
import { type Bead, type Bitext, shared } from './bitext.js';
import { countLinks, ONE } from './model1.js';
import type { Seed } from './seeds.js';
import { wordPairs } from './word-pairs.js';

/** Taken from every count, since a pair of words that met once or twice mostly met by chance. */
export const DISCOUNT = Math.round(0.15 * ONE);
/** A term's seeds are scaled to at most this count together. */
const MOST_SEEDED = 2;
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
  examples: readonly Bead[],
  given: readonly Seed[],
): Lexicon {
  const size = vocabulary.terms.length;
  const pairs = wordPairs(texts, examples, given, size);
  const links = countLinks(texts, examples, pairs);
  const totals = new Int32Array(pairs.targets.length);
  for (let link = 0; link < links.length; link++)
    if (links[link] > 0) totals[pairs.entries[link]] += links[link];
  const weights = examples.map(({ probability }) => Math.round(ONE * probability));
  const occurrences = bothSides((side) => {
    const { offsets, terms } = texts[side];
    const times = allocate(Int32Array, size);
    for (const [x, { from, to }] of examples.entries())
      for (let token = offsets[from[side]]; token < offsets[to[side]]; token++)
        times[terms[token]] += weights[x];
    return times;
  });

  const rows = allocate(Int32Array, size + 1);
  const kept: number[] = [];
  const sources: number[] = [];
  const renumbered = new Int32Array(totals.length).fill(-1);
  for (let term = 0; term < size; term++) {
    for (let entry = pairs.rows[term]; entry < pairs.rows[term + 1]; entry++) {
      const commoner = Math.max(occurrences.source[term], occurrences.target[pairs.targets[entry]]);
      if (pairs.seeds[entry] === 0 && totals[entry] - DISCOUNT <= LEAST_SHARE * commoner) continue;
      renumbered[entry] = kept.push(entry) - 1;
      sources.push(term);
    }
    rows[term + 1] = kept.length;
  }
  const terms = {
    source: shared(Int32Array, sources),
    target: shared(
      Int32Array,
      kept.map((entry) => pairs.targets[entry]),
    ),
  };
  const counts = shared(
    Int32Array,
    kept.map((entry) => totals[entry]),
  );
  const [linked, seeded] = [
    bothSides(() => allocate(Int32Array, size)),
    bothSides(() => allocate(Float32Array, size)),
  ];
  for (const side of SIDES) {
    for (let k = 0; k < kept.length; k++) {
      linked[side][terms[side][k]] += Math.max(0, counts[k] - DISCOUNT);
      seeded[side][terms[side][k]] += pairs.seeds[kept[k]];
    }
  }
  const seeds = bothSides((side) =>
    shared(
      Float32Array,
      kept.map(
        (entry, k) => ONE * pairs.seeds[entry] * Math.min(1, MOST_SEEDED / seeded[side][terms[side][k]]),
      ),
    ),
  );
  for (const side of SIDES) seeded[side].set(seeded[side].map((sum) => ONE * Math.min(sum, MOST_SEEDED)));

  const [starts, entries, gifts]: number[][] = [[0], [], []];
  for (let x = 0; x < examples.length; x++) {
    for (let link = pairs.starts[x]; link < pairs.starts[x + 1]; link++) {
      if (links[link] === 0 || renumbered[pairs.entries[link]] < 0) continue;
      entries.push(renumbered[pairs.entries[link]]);
      gifts.push(links[link]);
    }
    starts.push(entries.length);
  }
  const corner = (key: 'from' | 'to'): Sides<Int32Array> =>
    bothSides((side) =>
      shared(
        Int32Array,
        examples.map((bead) => bead[key][side]),
      ),
    );
  return {
    rows,
    sources: terms.source,
    targets: terms.target,
    counts,
    seeds,
    occurrences,
    linked,
    seeded,
    examples: {
      from: corner('from'),
      to: corner('to'),
      weights: shared(Int32Array, weights),
      starts: shared(Int32Array, starts),
      entries: shared(Int32Array, entries),
      counts: shared(Int32Array, gifts),
    },
  };
}
