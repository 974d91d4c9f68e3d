import { allocate, type DenseMatrix, IsoglossError, type SparseMatrix } from '@isogloss/core';
import { requireLength, shapeOf } from './shape.js';

/** Positions are 32-bit integers throughout. */
const MAX_ENTRIES = 2 ** 31 - 1;

export function zeros(rows: number, columns: number): DenseMatrix {
  if (rows * columns > MAX_ENTRIES)
    throw new IsoglossError('limit', `A dense ${shapeOf({ rows, columns })} matrix would pass 8 GiB.`, {
      remedy: 'Work on fewer documents or terms at a time.',
    });
  return { kind: 'dense', rows, columns, values: allocate(Float32Array, rows * columns) };
}

/** `values` go row by row. A Float32Array is used as it is; anything else is copied. */
export function dense(rows: number, columns: number, values: ArrayLike<number>): DenseMatrix {
  requireLength(values, rows * columns, `A ${shapeOf({ rows, columns })} matrix`);
  if (values instanceof Float32Array) return { kind: 'dense', rows, columns, values };
  const matrix = zeros(rows, columns);
  matrix.values.set(values);
  return matrix;
}

export function identity(size: number): DenseMatrix {
  const matrix = zeros(size, size);
  for (let i = 0; i < size; i++) matrix.values[i * size + i] = 1;
  return matrix;
}

export function copyOf({ rows, columns, values }: DenseMatrix): DenseMatrix {
  const copy = zeros(rows, columns);
  copy.values.set(values);
  return copy;
}

/** Room for `entries` entries; the caller fills in all three arrays. */
export function emptySparse(rows: number, columns: number, entries: number): SparseMatrix {
  return {
    kind: 'sparse',
    rows,
    columns,
    offsets: allocate(Int32Array, rows + 1),
    indices: allocate(Int32Array, entries),
    values: allocate(Float32Array, entries),
  };
}
