import type { ScoreRow, SparseMatrix } from '@isogloss/core';
import { transpose } from '@isogloss/linalg';

/**
 * The rows of AᵀB, one at a time, for two matrices of documents × terms. A row has an entry for each
 * term that shares a document with its own. The caller may overwrite the scores.
 */
export function productRows(a: SparseMatrix, b: SparseMatrix): (row: number) => ScoreRow {
  const byTerm = transpose(a);
  const { columns, offsets, indices: terms, values } = b;
  const sums = new Float64Array(columns);
  const met = new Int32Array(Math.ceil(columns / 32));
  const indices = new Int32Array(columns);
  const scores = new Float64Array(columns);

  return (row) => {
    for (let at = byTerm.offsets[row]; at < byTerm.offsets[row + 1]; at++) {
      const document = byTerm.indices[at];
      const weight = byTerm.values[at];
      for (let entry = offsets[document], end = offsets[document + 1]; entry < end; entry++) {
        const column = terms[entry];
        sums[column] += weight * values[entry];
        met[column >> 5] |= 1 << (column & 31);
      }
    }
    // Reading the columns off a bit set puts them in order without a sort.
    let length = 0;
    for (let word = 0; word < met.length; word++) {
      for (let bits = met[word]; bits !== 0; bits &= bits - 1) {
        const column = 32 * word + 31 - Math.clz32(bits & -bits);
        indices[length] = column;
        scores[length++] = sums[column];
        sums[column] = 0;
      }
      met[word] = 0;
    }
    return { indices: indices.subarray(0, length), scores: scores.subarray(0, length) };
  };
}

export function columnSums({ columns, indices, values }: SparseMatrix): Float64Array {
  const sums = new Float64Array(columns);
  for (let at = 0; at < indices.length; at++) sums[indices[at]] += values[at];
  return sums;
}
