import type { Sides } from '@isogloss/core';
import type { Bead, Text } from './bitext.js';
import type { Seed } from './seeds.js';

/** The pairs of terms that meet in an example or a seed, as the entries of a sparse matrix with a row for each source term. */
export interface WordPairs {
  readonly rows: Int32Array;
  readonly targets: Int32Array;
  readonly seeds: Float32Array;
  /** Example x has a link for each source token with each target token, row by row from `starts[x]`. */
  readonly starts: Int32Array;
  /** For each link, its entry. */
  readonly entries: Int32Array;
}

/** The examples' points count in the whole of `texts`. Going by source term needs no hash table. */
export function wordPairs(
  { source, target }: Sides<Text>,
  examples: readonly Bead[],
  given: readonly Seed[],
  size: number,
): WordPairs {
  const starts = new Int32Array(examples.length + 1);
  // The occurrences of each source term, as linked lists.
  const latest = new Int32Array(size).fill(-1);
  const [earlier, exampleOf, firstLink]: number[][] = [[], [], []];
  for (const [x, { from, to }] of examples.entries()) {
    const width = target.offsets[to.target] - target.offsets[from.target];
    let link = starts[x];
    for (let token = source.offsets[from.source]; token < source.offsets[to.source]; token++, link += width) {
      earlier.push(latest[source.terms[token]]);
      latest[source.terms[token]] = exampleOf.push(x) - 1;
      firstLink.push(link);
    }
    starts[x + 1] = link;
  }
  const firstTarget = Int32Array.from(examples, ({ from }) => target.offsets[from.target]);
  const lastTarget = Int32Array.from(examples, ({ to }) => target.offsets[to.target]);
  const sorted = given.toSorted((a, b) => a.source - b.source);

  const entries = new Int32Array(starts[examples.length]);
  const rows = new Int32Array(size + 1);
  const targets = new Int32Array(entries.length + given.length);
  const seeds = new Float32Array(targets.length);
  const entryOf = new Int32Array(size).fill(-1);
  let [count, seed] = [0, 0];
  const entryIn = (row: number, term: number): number => {
    if (entryOf[term] < rows[row]) {
      targets[count] = term;
      entryOf[term] = count++;
    }
    return entryOf[term];
  };
  for (let row = 0; row < size; row++) {
    for (; sorted[seed]?.source === row; seed++) {
      const entry = entryIn(row, sorted[seed].target);
      seeds[entry] = Math.max(seeds[entry], sorted[seed].count);
    }
    for (let at = latest[row]; at >= 0; at = earlier[at]) {
      const x = exampleOf[at];
      for (let token = firstTarget[x], link = firstLink[at]; token < lastTarget[x]; token++, link++)
        entries[link] = entryIn(row, target.terms[token]);
    }
    rows[row + 1] = count;
  }
  return { rows, targets: targets.subarray(0, count), seeds: seeds.subarray(0, count), starts, entries };
}
