import { IsoglossError, type Matrix, type SparseMatrix } from '@isogloss/core';
import { emptySparse, zeros } from './create.js';
import { requireIndices } from './shape.js';
import { transpose } from './transpose.js';
import { valueAtRank } from './value-at-rank.js';

/** The given rows in the given order; one may come twice. */
export function selectRows<M extends Matrix>(matrix: M, rows: ArrayLike<number>): M {
  requireIndices(rows, matrix.rows, 'row');
  if (matrix.kind === 'sparse') return selectSparseRows(matrix, rows) as M;
  const { columns, values } = matrix;
  const result = zeros(rows.length, columns);
  for (let i = 0; i < rows.length; i++)
    result.values.set(values.subarray(rows[i] * columns, (rows[i] + 1) * columns), i * columns);
  return result as M;
}

/** The given columns in the given order; one may come twice. */
export function selectColumns<M extends Matrix>(matrix: M, columns: ArrayLike<number>): M {
  requireIndices(columns, matrix.columns, 'column');
  if (matrix.kind === 'sparse') return transpose(selectRows(transpose(matrix), columns)) as M;
  const result = zeros(matrix.rows, columns.length);
  const [{ rows, columns: width, values }, kept] = [matrix, result.values];
  for (let i = 0, next = 0; i < rows; i++)
    for (let j = 0; j < columns.length; j++) kept[next++] = values[i * width + columns[j]];
  return result as M;
}

/** A copy of rows `from` to `to` − 1. As with an array, `to` may lie past the end. */
export function sliceRows<M extends Matrix>(matrix: M, from: number, to: number = matrix.rows): M {
  return selectRows(matrix, range(from, to, matrix.rows));
}

/** A copy of columns `from` to `to` − 1. As with an array, `to` may lie past the end. */
export function sliceColumns<M extends Matrix>(matrix: M, from: number, to: number = matrix.columns): M {
  return selectColumns(matrix, range(from, to, matrix.columns));
}

/** Keeps the `count` entries of largest magnitude in each row. Of equal ones, the earlier columns stay. */
export function keepLargest(matrix: SparseMatrix, count: number): SparseMatrix {
  const { rows, columns, offsets, indices, values } = matrix;
  let entries = 0;
  for (let i = 0; i < rows; i++) entries += Math.min(count, offsets[i + 1] - offsets[i]);
  const result = emptySparse(rows, columns, entries);
  if (entries === 0) return result;
  const { offsets: ends, indices: keptIndices, values: keptValues } = result;
  const sizes = new Float32Array(Math.min(columns, values.length));
  for (let i = 0, next = 0; i < rows; i++) {
    const from = offsets[i];
    const length = offsets[i + 1] - from;
    for (let at = 0; at < length; at++) sizes[at] = sizeOf(values[from + at]);
    const least = length <= count ? -1 : valueAtRank(sizes.subarray(0, length), count - 1);
    let ties = count;
    for (let at = 0; at < length; at++) if (sizes[at] > least) ties--;
    for (let at = 0; at < length; at++) {
      if (sizes[at] < least || (sizes[at] === least && ties-- <= 0)) continue;
      keptIndices[next] = indices[from + at];
      keptValues[next++] = values[from + at];
    }
    ends[i + 1] = next;
  }
  return result;
}

/** NaN counts as the largest, so that it is kept and shows. */
function sizeOf(value: number): number {
  return Number.isNaN(value) ? Number.POSITIVE_INFINITY : Math.abs(value);
}

function selectSparseRows(matrix: SparseMatrix, rows: ArrayLike<number>): SparseMatrix {
  const { columns, offsets, indices, values } = matrix;
  let entries = 0;
  for (let i = 0; i < rows.length; i++) entries += offsets[rows[i] + 1] - offsets[rows[i]];
  const result = emptySparse(rows.length, columns, entries);
  const { offsets: ends, indices: keptIndices, values: keptValues } = result;
  for (let i = 0, next = 0; i < rows.length; i++) {
    for (let at = offsets[rows[i]], end = offsets[rows[i] + 1]; at < end; at++) {
      keptIndices[next] = indices[at];
      keptValues[next++] = values[at];
    }
    ends[i + 1] = next;
  }
  return result;
}

function range(from: number, to: number, bound: number): Int32Array {
  if (!(from >= 0 && to >= from))
    throw new IsoglossError('usage', `A slice cannot go from ${from} to ${to}.`);
  return new Int32Array(Math.max(0, Math.min(to, bound) - from)).map((_, at) => from + at);
}
