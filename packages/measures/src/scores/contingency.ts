import type { MeasureInput, PairMeasure, ScoreRow, SparseMatrix } from '@isogloss/core';
import { columnSums, productRows } from './products.js';

const REMEMBERED = 1 << 13;

/** The paper's rule (§3.1.2): a word occurs in a document when its count there exceeds its mean count. */
function occurrences(counts: SparseMatrix): SparseMatrix {
  const totals = columnSums(counts);
  const offsets = new Int32Array(counts.rows + 1);
  const indices = new Int32Array(counts.indices.length);
  let length = 0;
  for (let document = 0; document < counts.rows; document++) {
    for (let at = counts.offsets[document]; at < counts.offsets[document + 1]; at++) {
      if (counts.values[at] * counts.rows > totals[counts.indices[at]])
        indices[length++] = counts.indices[at];
    }
    offsets[document + 1] = length;
  }
  return {
    ...counts,
    offsets,
    indices: indices.subarray(0, length),
    values: new Float32Array(length).fill(1),
  };
}

/** Scores the pairs that occur together from their 2 × 2 tables. */
export function contingencyRows(measure: PairMeasure, input: MeasureInput): (row: number) => ScoreRow {
  const first = occurrences(input.rows.counts);
  const second = input.monolingual ? first : occurrences(input.columns.counts);
  const [rowTotals, columnTotals] = [first, second].map((matrix) => new Int32Array(columnSums(matrix)));
  const together = productRows(first, second);
  const n = first.rows;
  // Most words are rare, so the same few tables come up again and again.
  const knownMargins = new Float64Array(REMEMBERED);
  const knownScores = new Float64Array(REMEMBERED);
  const knownN11 = new Int32Array(REMEMBERED);

  return (row) => {
    const { indices, scores } = together(row);
    const rowTotal = rowTotals[row];
    for (let at = 0; at < indices.length; at++) {
      const n11 = scores[at] | 0;
      const columnTotal = columnTotals[indices[at]];
      const margins = rowTotal * (n + 1) + columnTotal;
      const slot = (1031 * n11 + columnTotal) & (REMEMBERED - 1);
      if (knownMargins[slot] !== margins || knownN11[slot] !== n11) {
        const n10 = rowTotal - n11;
        const n01 = columnTotal - n11;
        knownScores[slot] = measure.score({ n11, n10, n01, n00: n - n11 - n10 - n01 });
        knownMargins[slot] = margins;
        knownN11[slot] = n11;
      }
      scores[at] = knownScores[slot];
    }
    return { indices, scores };
  };
}
