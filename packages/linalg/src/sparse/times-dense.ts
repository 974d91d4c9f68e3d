import { allocate, type MatrixView, type SparseMatrix, type Task, type Team } from '@isogloss/core';
import { share, shareView, teamFor, writeShared } from '../sharing.js';
import { FLOAT, positionOf, roundUp, scratch, type Workspace, withParity } from '../wasm/workspace.js';

/** A sparse matrix as the kernel reads it, with its columns renumbered to those that it uses. */
export interface PackedRows {
  readonly offsets: Int32Array;
  /** For each entry, a position in `used`, then the bits of its value. */
  readonly entries: Int32Array;
  /** The rows of B that are needed. Only these are copied, which keeps a single query cheap. */
  readonly used: Int32Array;
}

interface StripProduct extends PackedRows {
  readonly b: MatrixView;
  readonly c: MatrixView;
  readonly lowerOnly: boolean;
  readonly stripColumns: number;
  readonly partRows: number;
}

/** Columns that the kernel sums at once. */
const LANES = 16;

/** Fewer numbers than this are copied sooner in a loop. */
const SHORTEST_COPY = 48;

/** A strip of B is at most this large, unless it is only LANES wide. */
const STRIP_FLOATS = 1 << 22;

/** With fewer rows than this, the time goes on copying B, which is quicker in wide strips. */
const FEW_ROWS = 32;

/** Rows of A pass through the workspace in pieces of at most this many rows and, but for a long row, entries. */
const PIECE_ROWS = 1024;
const PIECE_ENTRIES = 1 << 18;

/** A column of A multiplies its own row of B or, with `slots`, row `slots[column]` − 1 if B has such a row. */
export function packRows(a: SparseMatrix, rowsOfB: number, slots?: Int32Array): PackedRows {
  const { rows, indices, values } = a;
  const bits = new Int32Array(values.buffer, values.byteOffset, values.length);
  const offsets = allocate(Int32Array, rows + 1);
  const entries = allocate(Int32Array, 2 * indices.length);
  const used = allocate(Int32Array, Math.min(rowsOfB, indices.length));
  const slotAfter = new Int32Array(rowsOfB);
  let usedCount = 0;
  for (let i = 0, next = 0; i < rows; i++) {
    for (let at = a.offsets[i], end = a.offsets[i + 1]; at < end; at++) {
      const row = slots === undefined ? indices[at] : slots[indices[at]] - 1;
      if (row < 0 || row >= rowsOfB) continue;
      if (slotAfter[row] === 0) {
        used[usedCount++] = row;
        slotAfter[row] = usedCount;
      }
      entries[next++] = slotAfter[row] - 1;
      entries[next++] = bits[at];
    }
    offsets[i + 1] = next / 2;
  }
  return { offsets, entries, used: used.subarray(0, usedCount) };
}

/** C ← AB, where C holds zeros. With `lowerOnly`, entries above the diagonal may be left out. */
export function multiplyPacked(
  a: PackedRows,
  b: MatrixView,
  c: MatrixView,
  lowerOnly: boolean,
  fullTeam: Team,
): void {
  const { offsets, entries, used } = a;
  if (used.length === 0 || c.columns === 0) return;
  const nanoseconds = roundUp(c.columns, LANES) * (0.12 * offsets[c.rows] + used.length);
  const team = teamFor(fullTeam, nanoseconds, b.values, c.values);
  const widest = Math.min(c.rows < FEW_ROWS ? 1024 : 256, STRIP_FLOATS / used.length);
  const strips = Math.ceil(c.columns / Math.max(LANES, widest - (widest % LANES)));
  const stripColumns = roundUp(c.columns / strips, LANES);
  // Every part copies its strip of B, so there are no more of them than will occupy the team.
  const parts = Math.min(c.rows, Math.ceil(team.size / strips));
  const operands = { offsets: share(offsets, team), entries, used, b: shareView(b, team) };
  const cut = { lowerOnly, stripColumns, partRows: Math.ceil(c.rows / parts) };
  const blocks = Math.ceil(c.columns / stripColumns) * Math.ceil(c.rows / cut.partRows);
  writeShared(c, team, (shared) => team.map(stripTask, { ...operands, ...cut, c: shared }, blocks));
}

export const stripTask: Task<StripProduct, void> = {
  module: import.meta.url,
  name: 'stripTask',
  open(product) {
    const { c, stripColumns, partRows, lowerOnly } = product;
    const parts = Math.ceil(c.rows / partRows);
    return (block) => {
      const left = Math.floor(block / parts) * stripColumns;
      const top = Math.max((block % parts) * partRows, lowerOnly ? left : 0);
      const bottom = Math.min(((block % parts) + 1) * partRows, c.rows);
      if (top < bottom) multiplyStrip(product, top, bottom, left, Math.min(stripColumns, c.columns - left));
    };
  },
};

function multiplyStrip(
  product: StripProduct,
  top: number,
  bottom: number,
  left: number,
  width: number,
): void {
  const { offsets, entries, used, c } = product;
  const cStride = withParity(roundUp(width, LANES) + LANES, c.rowStride);
  const cStart = used.length * roundUp(width, LANES);
  const offsetsStart = cStart + roundUp(Math.min(PIECE_ROWS, bottom - top) * cStride + 1, 2);
  const entriesStart = offsetsStart + PIECE_ROWS + 2;
  const workspace = scratch(entriesStart + 2 * Math.max(PIECE_ENTRIES, used.length));
  const { floats, integers, kernels } = workspace;
  packStrip(workspace, product, left, width);

  for (let from = top, to = top; from < bottom; from = to) {
    do to++;
    while (to < bottom && to - from < PIECE_ROWS && offsets[to + 1] - offsets[from] <= PIECE_ENTRIES);
    integers.set(offsets.subarray(from, to + 1), offsetsStart);
    integers.set(entries.subarray(2 * offsets[from], 2 * offsets[to]), entriesStart);
    const target = c.offset + from * c.rowStride + left;
    const corner = withParity(cStart, positionOf(c.values, target));
    kernels.multiplySparseRows(
      offsetsStart * FLOAT,
      entriesStart * FLOAT,
      to - from,
      0,
      used.length * LANES * FLOAT,
      width,
      corner * FLOAT,
      cStride * FLOAT,
    );
    for (let i = 0, at = corner; i < to - from; i++, at += cStride)
      c.values.set(floats.subarray(at, at + width), target + i * c.rowStride);
  }
}

/** Columns `left` onwards of the used rows of B, as panels at the start of the workspace. */
function packStrip(workspace: Workspace, { b, used }: StripProduct, left: number, width: number): void {
  const { floats, kernels } = workspace;
  const { values, offset, rowStride, columnStride } = b;
  const staging = used.length * roundUp(width, LANES);
  floats.fill(0, staging, staging + width + LANES + 1);
  for (let slot = 0; slot < used.length; slot++) {
    const from = offset + used[slot] * rowStride + left * columnStride;
    const row = withParity(staging, positionOf(values, from));
    if (columnStride === 1 && width >= SHORTEST_COPY) floats.set(values.subarray(from, from + width), row);
    else for (let j = 0; j < width; j++) floats[row + j] = values[from + j * columnStride];
    kernels.dealRow(row * FLOAT, width, slot * LANES * FLOAT, used.length * LANES * FLOAT);
  }
}
