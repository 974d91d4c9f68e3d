import { type DenseMatrix, IsoglossError, type Matrix, type SparseMatrix } from '@isogloss/core';
import { toSparse } from './convert.js';
import { emptySparse, zeros } from './create.js';
import { requireShapes } from './shape.js';

/** One under another. The result is sparse if any part is. */
export function stackRows<M extends Matrix>(parts: readonly M[]): M {
  const columns = commonSize(parts, 'columns');
  const rows = total(parts, (part) => part.rows);
  if (!areDense(parts)) return stackSparseRows(parts.map(toSparse), rows, columns) as M;
  const result = zeros(rows, columns);
  let next = 0;
  for (const { values } of parts) {
    result.values.set(values, next);
    next += values.length;
  }
  return result as M;
}

/** Side by side. The result is sparse if any part is. */
export function stackColumns<M extends Matrix>(parts: readonly M[]): M {
  const rows = commonSize(parts, 'rows');
  const columns = total(parts, (part) => part.columns);
  if (!areDense(parts)) return stackSparseColumns(parts.map(toSparse), rows, columns) as M;
  const result = zeros(rows, columns);
  let left = 0;
  for (const { columns: width, values } of parts) {
    for (let i = 0; i < rows; i++)
      result.values.set(values.subarray(i * width, (i + 1) * width), i * columns + left);
    left += width;
  }
  return result as M;
}

function stackSparseRows(parts: readonly SparseMatrix[], rows: number, columns: number): SparseMatrix {
  const result = emptySparse(rows, columns, total(parts, entriesOf));
  let top = 0;
  for (const part of parts) {
    const start = result.offsets[top];
    result.indices.set(part.indices, start);
    result.values.set(part.values, start);
    for (let i = 1; i <= part.rows; i++) result.offsets[top + i] = start + part.offsets[i];
    top += part.rows;
  }
  return result;
}

function stackSparseColumns(parts: readonly SparseMatrix[], rows: number, columns: number): SparseMatrix {
  const result = emptySparse(rows, columns, total(parts, entriesOf));
  const { offsets: starts } = result;
  for (const { offsets } of parts) for (let i = 0; i <= rows; i++) starts[i] += offsets[i];
  const next = starts.slice();
  let left = 0;
  for (const part of parts) {
    appendRows(result, next, part, left);
    left += part.columns;
  }
  return result;
}

/** Puts row i of a part at position `next[i]` of the whole, `left` columns further on. */
function appendRows(
  { indices: allIndices, values: allValues }: SparseMatrix,
  next: Int32Array,
  { rows, offsets, indices, values }: SparseMatrix,
  left: number,
): void {
  for (let i = 0; i < rows; i++) {
    let slot = next[i];
    for (let at = offsets[i], end = offsets[i + 1]; at < end; at++) {
      allIndices[slot] = left + indices[at];
      allValues[slot++] = values[at];
    }
    next[i] = slot;
  }
}

function commonSize(parts: readonly Matrix[], axis: 'rows' | 'columns'): number {
  if (parts.length === 0) throw new IsoglossError('usage', 'Stacking needs at least one matrix.');
  for (const part of parts)
    requireShapes(part[axis] === parts[0][axis], `Stacking needs equal numbers of ${axis}`, parts[0], part);
  return parts[0][axis];
}

function areDense(parts: readonly Matrix[]): parts is readonly DenseMatrix[] {
  return parts.every((part) => part.kind === 'dense');
}

function entriesOf(matrix: SparseMatrix): number {
  return matrix.indices.length;
}

function total<M>(parts: readonly M[], size: (part: M) => number): number {
  return parts.reduce((sum, part) => sum + size(part), 0);
}
