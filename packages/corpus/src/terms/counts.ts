import type { SparseMatrix, Tokens } from '@isogloss/core';
import { multiplySparse } from '@isogloss/linalg';
import type { Cut } from './units.js';

/** documents × columns, where term t counts towards `columnOf[t]`, or nowhere if that is negative. */
export function countMatrix({ words, parts }: Cut, columnOf: Int32Array, columns: number): SparseMatrix {
  return multiplySparse(
    ones(words.offsets, words.ids, words.terms.length),
    columnsOfWords(parts, columnOf, columns),
  );
}

function columnsOfWords(
  { ids, offsets: bounds }: Tokens,
  columnOf: Int32Array,
  columns: number,
): SparseMatrix {
  const [offsets, indices] = [new Int32Array(bounds.length), new Int32Array(ids.length)];
  let next = 0;
  for (let word = 1; word < bounds.length; word++) {
    for (let at = bounds[word - 1]; at < bounds[word]; at++)
      if (columnOf[ids[at]] >= 0) indices[next++] = columnOf[ids[at]];
    offsets[word] = next;
  }
  return ones(offsets, indices.subarray(0, next), columns);
}

function ones(offsets: Int32Array, indices: Int32Array, columns: number): SparseMatrix {
  return {
    kind: 'sparse',
    rows: offsets.length - 1,
    columns,
    offsets,
    indices,
    values: new Float32Array(indices.length).fill(1),
  };
}
