import { allocate, type SparseMatrix } from '@isogloss/core';
import { copyIn, floatsFor, layOut } from '../sparse/operand.js';
import type { Rows } from '../sparse/panels.js';
import { FLOAT, scratch } from '../wasm/workspace.js';

// An entry is one 32-bit number: an index in the upper 23 bits, and a signed level in the lower 9.

export const MOST_INDICES = 2 ** 23;
export const TOP_LEVEL = 255;
const PIECE_ROWS = 32;

export const entryOf = (index: number, level: number): number => (index << 9) | (level & 511);
export const indexOf = (entry: number): number => entry >>> 9;
export const levelOf = (entry: number): number => (entry << 23) >> 23;

/** Sparse rows in four bytes an entry, each row's largest first. A value is its level times its row's step. */
export type PackedRows = {
  readonly columns: number;
  readonly offsets: Int32Array;
  readonly entries: Int32Array;
  readonly steps: Float32Array;
};

/**
 * The parts side by side, each times its factor. No value moves by more than 1/510 of the largest in its row.
 * Columns past 2²³ wrap around: only hashed terms come in such numbers, and they share columns as it is.
 */
export function packRows(
  parts: readonly SparseMatrix[],
  factors: readonly number[],
  rows: number,
): PackedRows {
  const offsets = allocate(Int32Array, rows + 1);
  const steps = allocate(Float32Array, rows);
  const entries = allocate(
    Int32Array,
    parts.reduce((sum, { indices }) => sum + indices.length, 0),
  );
  for (let top = 0; top < rows; top += PIECE_ROWS) {
    const piece = packPiece(parts, factors, top, Math.min(rows, top + PIECE_ROWS));
    entries.set(piece.indices.subarray(0, piece.offsets[piece.values.length]), offsets[top]);
    steps.set(piece.values, top);
    for (let i = 1; i < piece.offsets.length; i++) offsets[top + i] = offsets[top] + piece.offsets[i];
  }
  const columns = parts.reduce((sum, part) => sum + part.columns, 0);
  return {
    columns: Math.min(columns, MOST_INDICES),
    offsets,
    entries: entries.subarray(0, offsets[rows]),
    steps,
  };
}

/** In the scratch space, with the entries as `indices` and the steps as `values`. */
function packPiece(
  parts: readonly SparseMatrix[],
  factors: readonly number[],
  top: number,
  bottom: number,
): Rows {
  const rows = bottom - top;
  const sizes = parts.map(({ offsets }) => offsets[bottom] - offsets[top]);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  // First the list of parts, then the parts, then the result, then the kernel's own room.
  const places = [3 * parts.length];
  for (const size of [...sizes, total + rows]) places.push(places[places.length - 1] + floatsFor(rows, size));
  const [result, room] = places.slice(-2);
  const workspace = scratch(room + TOP_LEVEL + 1 + total);
  let left = 0;
  for (const [p, part] of parts.entries()) {
    copyIn(workspace, places[p], part, top, bottom);
    workspace.integers.set([places[p] * FLOAT, left], 3 * p);
    workspace.floats[3 * p + 2] = factors[p];
    left = (left + part.columns) % MOST_INDICES;
  }
  const packed = layOut(workspace, result, rows, total + rows);
  workspace.kernels.packRows(0, parts.length, rows, result * FLOAT, room * FLOAT);
  return { ...packed, values: packed.values.subarray(0, rows) };
}
