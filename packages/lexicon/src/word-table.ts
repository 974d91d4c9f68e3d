import {
  allocate,
  bothSides,
  type Context,
  type Dictionary,
  ensureMemory,
  SIDES,
  type Sides,
  type Tokens,
} from '@isogloss/core';
import { countOf, wordsOf } from './sentences.js';

/** A number for each pair of words that meet, and for each word alone, by the side that is generated. */
export interface WordValues {
  /** By cell. In a model, `paired.target` is t(target | source) and `paired.source` is t(source | target). */
  readonly paired: Sides<Float32Array>;
  /** By word. In a model, t(word | NULL). */
  readonly alone: Sides<Float32Array>;
}

/** Source word s meets the target words in the cells from `offsets[s]` to `offsets[s + 1]`, which ascend. */
export interface WordTable extends WordValues {
  readonly offsets: Int32Array;
  readonly targets: Int32Array;
}

/** Source word s stands at `positions[k]`, in pair `pairs[k]`, for k from `offsets[s]` to `offsets[s + 1]`. */
export interface Occurrences {
  readonly offsets: Int32Array;
  readonly positions: Int32Array;
  readonly pairs: Int32Array;
}

/** Its word twice over while the table is built, and a probability and a count in each direction. */
const BYTES_PER_CELL = 24;
/** Keeps every sentence possible, however far the probabilities have been sharpened. */
const FLOOR = 1e-9;

export function occurrencesOf(source: Tokens): Occurrences {
  const offsets = new Int32Array(source.terms.length + 1);
  for (const word of source.ids) offsets[word + 1]++;
  for (let word = 1; word < offsets.length; word++) offsets[word] += offsets[word - 1];
  const next = offsets.slice();
  const [positions, pairs] = [new Int32Array(source.ids.length), new Int32Array(source.ids.length)];
  for (let pair = 0; pair < countOf(source); pair++) {
    for (let position = source.offsets[pair]; position < source.offsets[pair + 1]; position++) {
      const slot = next[source.ids[position]]++;
      positions[slot] = position;
      pairs[slot] = pair;
    }
  }
  return { offsets, positions, pairs };
}

/** A cell for each pair of words that meet, all equally likely. */
export function uniformTable(pairs: Sides<Tokens>, occurrences: Occurrences, context: Context): WordTable {
  const lastMet = new Int32Array(pairs.target.terms.length).fill(-1);
  const offsets = allocate(Int32Array, pairs.source.terms.length + 1);
  const rows = pairs.source.terms.map((_, word) => {
    const row: number[] = [];
    for (let k = occurrences.offsets[word]; k < occurrences.offsets[word + 1]; k++) {
      for (const target of wordsOf(pairs.target, occurrences.pairs[k])) {
        if (lastMet[target] !== word) row.push(target);
        lastMet[target] = word;
      }
    }
    offsets[word + 1] = offsets[word] + row.length;
    ensureMemory(
      BYTES_PER_CELL * offsets[word + 1],
      'A part of the word table',
      'Use fewer pairs, or shorter ones.',
      context,
    );
    return Int32Array.from(row).sort();
  });
  const targets = allocate(Int32Array, offsets[rows.length]);
  for (const [word, row] of rows.entries()) targets.set(row, offsets[word]);
  return {
    offsets,
    targets,
    paired: bothSides(() => allocate(Float32Array, targets.length).fill(1)),
    alone: bothSides((side) => allocate(Float32Array, pairs[side].terms.length).fill(1)),
  };
}

export function zeroCounts({ paired, alone }: WordTable): WordValues {
  return {
    paired: bothSides((side) => new Float32Array(paired[side].length)),
    alone: bothSides((side) => new Float32Array(alone[side].length)),
  };
}

/** The cell of two words that meet. */
export function cellOf({ offsets, targets }: WordTable, source: number, target: number): number {
  let [low, high] = [offsets[source], offsets[source + 1] - 1];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (targets[middle] < target) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The M step, in place: t(w | v) = c(v, w) / Σ_u c(v, u). */
export function reestimate(table: WordTable, counts: WordValues): void {
  const { offsets, targets } = table;
  const totals = bothSides((side) => new Float64Array(table.alone[side].length).fill(FLOOR));
  for (let source = 0; source < offsets.length - 1; source++) {
    for (let cell = offsets[source]; cell < offsets[source + 1]; cell++) {
      totals.source[source] += counts.paired.target[cell];
      totals.target[targets[cell]] += counts.paired.source[cell];
    }
  }
  for (let source = 0; source < offsets.length - 1; source++) {
    for (let cell = offsets[source]; cell < offsets[source + 1]; cell++) {
      table.paired.target[cell] = FLOOR + counts.paired.target[cell] / totals.source[source];
      table.paired.source[cell] = FLOOR + counts.paired.source[cell] / totals.target[targets[cell]];
    }
  }
  for (const side of SIDES) {
    const total = counts.alone[side].reduce((sum, count) => sum + count, FLOOR);
    table.alone[side].set(counts.alone[side].map((count) => FLOOR + count / total));
  }
}

/** The cells that reach `minProbability` in either direction: by source word, the likeliest target first. */
export function toDictionary(
  table: WordTable,
  pairs: Sides<Tokens>,
  minProbability: number,
): Required<Dictionary> {
  const { offsets, targets, paired } = table;
  const entries: { source: number; cell: number }[] = [];
  for (let source = 0; source < offsets.length - 1; source++) {
    for (let cell = offsets[source]; cell < offsets[source + 1]; cell++) {
      if (Math.max(paired.source[cell], paired.target[cell]) >= minProbability)
        entries.push({ source, cell });
    }
  }
  entries.sort((a, b) => a.source - b.source || paired.target[b.cell] - paired.target[a.cell]);
  return {
    source: entries.map(({ source }) => pairs.source.terms[source]),
    target: entries.map(({ cell }) => pairs.target.terms[targets[cell]]),
    targetGivenSource: Float32Array.from(entries, ({ cell }) => paired.target[cell]),
    sourceGivenTarget: Float32Array.from(entries, ({ cell }) => paired.source[cell]),
  };
}
