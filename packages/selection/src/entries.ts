import { allocate, type SparseMatrix } from '@isogloss/core';

/** The entries for which `keep` holds. `at` is an entry's position in `indices` and `values`. */
export function filterEntries(
  matrix: SparseMatrix,
  keep: (at: number, row: number) => boolean,
): SparseMatrix {
  const offsets = allocate(Int32Array, matrix.rows + 1);
  const kept: number[] = [];
  for (let row = 0; row < matrix.rows; row++) {
    for (let at = matrix.offsets[row]; at < matrix.offsets[row + 1]; at++) if (keep(at, row)) kept.push(at);
    offsets[row + 1] = kept.length;
  }
  const indices = allocate(Int32Array, kept.length);
  const values = allocate(Float32Array, kept.length);
  kept.forEach((at, position) => {
    indices[position] = matrix.indices[at];
    values[position] = matrix.values[at];
  });
  return { ...matrix, offsets, indices, values };
}

/** The row of each entry. */
export function entryRows({ rows, offsets, indices }: SparseMatrix): Int32Array {
  const rowOf = new Int32Array(indices.length);
  for (let row = 0; row < rows; row++) rowOf.fill(row, offsets[row], offsets[row + 1]);
  return rowOf;
}
