import { allocate, type SparseMatrix } from '@isogloss/core';
import { add, SparseBuilder, toSparse, transpose } from '@isogloss/linalg';

/** A 1 for each of these pairs. A monolingual mask also gets their mirror images and the diagonal. */
export function toMask(
  pairs: SparseMatrix,
  { monolingual }: { readonly monolingual: boolean },
): SparseMatrix {
  const mask = binarize(pairs);
  if (!monolingual) return mask;
  return binarize(toSparse(add(add(mask, transpose(mask)), diagonalMask(mask.rows))));
}

export function binarize(matrix: SparseMatrix): SparseMatrix {
  return { ...matrix, values: allocate(Float32Array, matrix.values.length).fill(1) };
}

export function diagonalMask(size: number): SparseMatrix {
  const builder = new SparseBuilder(size);
  for (let row = 0; row < size; row++) {
    builder.add(row, 1);
    builder.endRow();
  }
  return builder.build();
}
