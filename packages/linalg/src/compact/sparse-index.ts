import { allocateShared, IsoglossError } from '@isogloss/core';
import { createWorkspace } from '../wasm/workspace.js';
import { entryOf, indexOf, levelOf, MOST_INDICES, type PackedRows } from './packed-rows.js';
import { seatLayout } from './sparse-query.js';

/** Packed rows from many parts, and for each column a list of the rows that have it among their largest entries. */
export interface SparseIndex {
  readonly rows: number;
  readonly columns: number;
  /** Row r is `entries[part[r]]` from `starts[r]` to `ends[r]`, in units of `steps[r]`. */
  readonly entries: readonly Int32Array[];
  readonly part: Int32Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly steps: Float32Array;
  /** The lists one after another, and then a seat for each reader. */
  readonly memory: WebAssembly.Memory;
  readonly listOffsets: Int32Array;
  readonly listStep: number;
  /** For each column, √(its list's length) / its mean level: what following the list costs for what it tells. */
  readonly listCosts: Float32Array;
}

/**
 * Counted through the parts, row r becomes row `positions[r]`. It is listed under as many of its entries as `leading`
 * says of their number. Up to `seats` may read the index at once.
 */
export function indexRows(
  parts: readonly PackedRows[],
  positions: Int32Array,
  leading: (entries: number) => number,
  seats: number,
): SparseIndex {
  if (positions.length > MOST_INDICES)
    throw new IsoglossError('limit', `An inverted index holds at most ${MOST_INDICES} documents.`, {
      remedy: 'Align each site or file by itself with --group-by.',
    });
  const joined = join(parts, positions);
  const { rows, columns, entries, part, starts, ends, steps } = joined;
  const leadingOf = (row: number): Int32Array =>
    entries[part[row]].subarray(starts[row], starts[row] + leading(ends[row] - starts[row]));
  // While the lists are filled, position c + 1 says where the next entry of column c goes.
  const listOffsets = allocateShared(Int32Array, columns + 2);
  let listed = 0;
  for (let row = 0; row < rows; row++) {
    const own = leadingOf(row);
    for (let at = 0; at < own.length; at++) listOffsets[indexOf(own[at]) + 2]++;
    listed += own.length;
  }
  const { memory, integers } = createWorkspace(listed + seats * seatLayout(joined).size);
  for (let at = 2; at < listOffsets.length; at++) listOffsets[at] += listOffsets[at - 1];
  const listStep = steps.reduce((largest, step) => Math.max(largest, step), 0);
  for (let row = 0; row < rows; row++) {
    const [own, ratio] = [leadingOf(row), steps[row] / listStep];
    for (let at = 0; at < own.length; at++)
      integers[listOffsets[indexOf(own[at]) + 1]++] = entryOf(
        row,
        Math.floor(levelOf(own[at]) * ratio + 0.5),
      );
  }
  return { ...joined, memory, listOffsets, listStep, listCosts: costsOf(integers, listOffsets, columns) };
}

function costsOf(entries: Int32Array, offsets: Int32Array, columns: number): Float32Array {
  const costs = allocateShared(Float32Array, columns);
  for (let column = 0; column < columns; column++) {
    const length = offsets[column + 1] - offsets[column];
    if (length === 0) continue;
    let levels = 1;
    for (let at = offsets[column]; at < offsets[column + 1]; at++) levels += Math.abs(levelOf(entries[at]));
    costs[column] = (length * Math.sqrt(length)) / levels;
  }
  return costs;
}

/** The entries stay where they are. */
function join(
  parts: readonly PackedRows[],
  positions: Int32Array,
): Omit<SparseIndex, 'memory' | `list${string}`> {
  const rows = positions.length;
  const [part, starts, ends] = [0, 1, 2].map(() => allocateShared(Int32Array, rows));
  const steps = allocateShared(Float32Array, rows);
  let row = 0;
  for (const [p, { offsets, steps: own }] of parts.entries())
    for (let i = 0; i < own.length; i++) {
      const position = positions[row++];
      part[position] = p;
      starts[position] = offsets[i];
      ends[position] = offsets[i + 1];
      steps[position] = own[i];
    }
  return {
    rows,
    columns: parts[0].columns,
    entries: parts.map(({ entries }) => entries),
    part,
    starts,
    ends,
    steps,
  };
}
