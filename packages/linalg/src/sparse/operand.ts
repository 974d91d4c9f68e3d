import { FLOAT, positionOf, type Workspace, withParity } from '../wasm/workspace.js';
import type { Rows } from './panels.js';

// A sparse matrix as the kernels take it: the addresses of its offsets, indices and values, and then those arrays.

export function floatsFor(rows: number, entries: number): number {
  return 3 + (rows + 1) + 2 * (entries + 1);
}

/** Makes room for a matrix at `place`. Its entries are aligned like those of `like`, or else evenly. */
export function layOut(
  { integers, floats }: Workspace,
  place: number,
  rows: number,
  entries: number,
  like?: Omit<Rows, 'offsets'>,
): Rows {
  const offsets = place + 3;
  const indices = withParity(offsets + rows + 1, like ? positionOf(like.indices, 0) : 0);
  const values = withParity(indices + entries, like ? positionOf(like.values, 0) : 0);
  integers.set([offsets * FLOAT, indices * FLOAT, values * FLOAT], place);
  return {
    offsets: integers.subarray(offsets, offsets + rows + 1),
    indices: integers.subarray(indices, indices + entries),
    values: floats.subarray(values, values + entries),
  };
}

/** Rows `top` to `bottom` − 1. */
export function copyIn(
  workspace: Workspace,
  place: number,
  { offsets, indices, values }: Rows,
  top: number,
  bottom: number,
): void {
  const [from, to] = [offsets[top], offsets[bottom]];
  const entries = { indices: indices.subarray(from, to), values: values.subarray(from, to) };
  const copy = layOut(workspace, place, bottom - top, to - from, entries);
  for (let row = top; row <= bottom; row++) copy.offsets[row - top] = offsets[row] - from;
  copy.indices.set(entries.indices);
  copy.values.set(entries.values);
}
