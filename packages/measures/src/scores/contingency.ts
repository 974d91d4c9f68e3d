import type { MeasureInput, PairMeasure, ScoreRow, SparseMatrix } from '@isogloss/core';
import { columnSums, productRows } from './products.js';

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
  const [rowTotals, columnTotals] = [columnSums(first), columnSums(second)];
  const together = productRows(first, second);
  const n = first.rows;
  // Vocabularies are sorted by frequency, so most tables repeat the last one that had the same n11.
  const lastMargins = new Float64Array(n + 1);
  const lastScores = new Float64Array(n + 1);

  return (row) => {
    const { indices, scores } = together(row);
    const rowTotal = rowTotals[row];
    for (let at = 0; at < indices.length; at++) {
      const n11 = scores[at] | 0;
      const columnTotal = columnTotals[indices[at]];
      const margins = rowTotal * (n + 1) + columnTotal;
      if (lastMargins[n11] !== margins) {
        const [n10, n01] = [rowTotal - n11, columnTotal - n11];
        lastScores[n11] = measure.score({ n11, n10, n01, n00: n - n11 - n10 - n01 });
        lastMargins[n11] = margins;
      }
      scores[at] = lastScores[n11];
    }
    return { indices, scores };
  };
}
