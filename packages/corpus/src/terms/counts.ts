import { allocate, type SparseMatrix } from '@isogloss/core';
import type { Postings } from './postings.js';

/**
 * documents × columns, where term t counts towards `columnOf[t]`, or nowhere if that is negative.
 * The terms are dealt out by ascending column, which leaves every row sorted.
 */
export function countMatrix(
  postings: Postings,
  columnOf: Int32Array,
  rows: number,
  columns: number,
): SparseMatrix {
  const { offsets: starts, documents, counts } = postings;
  const order = termsByColumn(columnOf);
  const offsets = rowOffsets(postings, columnOf, order, rows);
  const indices = allocate(Int32Array, offsets[rows]);
  const values = allocate(Float32Array, offsets[rows]);
  const next = offsets.slice();
  let previous = -1;
  for (const term of order) {
    const column = columnOf[term];
    const collides = column === previous;
    for (let at = starts[term], end = starts[term + 1]; at < end; at++) {
      const row = documents[at];
      const slot = next[row];
      if (collides && slot > offsets[row] && indices[slot - 1] === column) values[slot - 1] += counts[at];
      else {
        indices[slot] = column;
        values[slot] = counts[at];
        next[row] = slot + 1;
      }
    }
    previous = column;
  }
  return { kind: 'sparse', rows, columns, offsets, indices, values };
}

function termsByColumn(columnOf: Int32Array): Int32Array {
  // Column and term share one number, since a typed array sorts far faster without a comparator.
  const keys = new Float64Array(columnOf.length);
  let length = 0;
  for (let term = 0; term < columnOf.length; term++) {
    if (columnOf[term] >= 0) keys[length++] = columnOf[term] * columnOf.length + term;
  }
  const sorted = keys.subarray(0, length).sort();
  return new Int32Array(sorted.map((key) => key % columnOf.length));
}

function rowOffsets(postings: Postings, columnOf: Int32Array, order: Int32Array, rows: number): Int32Array {
  const { offsets: starts, documents } = postings;
  const offsets = allocate(Int32Array, rows + 1);
  const lastColumn = new Int32Array(rows).fill(-1);
  for (const term of order) {
    const column = columnOf[term];
    for (let at = starts[term], end = starts[term + 1]; at < end; at++) {
      const row = documents[at];
      if (lastColumn[row] !== column) offsets[row + 1]++;
      lastColumn[row] = column;
    }
  }
  for (let row = 0; row < rows; row++) offsets[row + 1] += offsets[row];
  return offsets;
}
