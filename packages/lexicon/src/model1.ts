import { bothSides, type Context, SIDES, type Sides, type Tokens } from '@isogloss/core';
import {
  type Occurrences,
  occurrencesOf,
  reestimate,
  uniformTable,
  type WordTable,
  type WordValues,
  zeroCounts,
} from './word-table.js';

/**
 * IBM Model 1 (Brown et al. 1993), in both directions: P(f | e) ∝ Π_j Σ_i t(f_j | e_i), where e_0 is NULL.
 */
export function fitModel1(pairs: Sides<Tokens>, iterations: number, context: Context): WordTable {
  const occurrences = occurrencesOf(pairs.source);
  const table = uniformTable(pairs, occurrences, context);
  for (let iteration = 1; iteration <= iterations; iteration++) {
    reestimate(table, expectedCounts(table, pairs, occurrences));
    context.progress('IBM Model 1', iteration, iterations);
  }
  return table;
}

/** The E step: c(e, f) = Σ over their meetings of t(f | e) / Σ_i t(f | e_i). */
function expectedCounts(table: WordTable, pairs: Sides<Tokens>, occurrences: Occurrences): WordValues {
  const { paired, alone } = table;
  const totals = bothSides((side) => Float64Array.from(pairs[side].ids, (word) => alone[side][word]));
  const counts = zeroCounts(table);
  const { ids } = pairs.target;

  forEachMeeting(table, pairs.target, occurrences, (position, from, to, cells) => {
    for (let other = from; other < to; other++) {
      totals.source[position] += paired.source[cells[ids[other]]];
      totals.target[other] += paired.target[cells[ids[other]]];
    }
  });
  forEachMeeting(table, pairs.target, occurrences, (position, from, to, cells) => {
    for (let other = from; other < to; other++) {
      const cell = cells[ids[other]];
      counts.paired.source[cell] += paired.source[cell] / totals.source[position];
      counts.paired.target[cell] += paired.target[cell] / totals.target[other];
    }
  });
  for (const side of SIDES) {
    pairs[side].ids.forEach((word, position) => {
      counts.alone[side][word] += alone[side][word] / totals[side][position];
    });
  }
  return counts;
}

/**
 * Visits each source position with the span of its target sentence. Going word by word, not pair by
 * pair, lets one dense array map target words to cells, so that no cell has to be searched for.
 */
function forEachMeeting(
  table: WordTable,
  target: Tokens,
  { offsets, positions, pairs }: Occurrences,
  visit: (position: number, from: number, to: number, cells: Int32Array) => void,
): void {
  const cells = new Int32Array(target.terms.length);
  for (let word = 0; word < offsets.length - 1; word++) {
    for (let cell = table.offsets[word]; cell < table.offsets[word + 1]; cell++)
      cells[table.targets[cell]] = cell;
    for (let k = offsets[word]; k < offsets[word + 1]; k++) {
      visit(positions[k], target.offsets[pairs[k]], target.offsets[pairs[k] + 1], cells);
    }
  }
}
