import type { MatrixView, SparseMatrix } from '@isogloss/core';
import { FLOAT, positionOf, roundUp, type Workspace, withParity } from '../wasm/workspace.js';

/** The entries of a sparse left-hand factor. Unlike a matrix's, its indices need not ascend. */
export type Rows = Pick<SparseMatrix, 'offsets' | 'indices' | 'values'>;

/** A dense right-hand factor, of floats or of whole numbers in a byte each. */
export type Factor = Omit<MatrixView, 'values'> & { readonly values: Float32Array | Int8Array };

/** Where in a workspace a factor lies, in panels of LANES columns. */
export interface Panels {
  /** In floats. */
  readonly start: number;
  readonly rows: number;
  readonly columns: number;
  readonly entryBytes: number;
}

/** Columns that the kernel sums at once. */
export const LANES = 16;

/** Fewer numbers than this are copied sooner in a loop. */
const SHORTEST_COPY = 48;

/** Rows of A pass through the workspace in pieces of at most this many rows and, but for a long row, entries. */
const PIECE_ROWS = 1024;
const PIECE_ENTRIES = 1 << 18;

export function panelBytesOf({ rows, entryBytes }: Panels): number {
  return rows * LANES * entryBytes;
}

/** The first float after the panels that starts a cache line. */
export function endOf(panels: Panels): number {
  return roundUp(panels.start + (Math.ceil(panels.columns / LANES) * panelBytesOf(panels)) / FLOAT, LANES);
}

/** The floats that `fillPanels` and `multiplyPanels` need to work in. */
export function roomFor({ rows, columns }: Pick<Panels, 'rows' | 'columns'>, rowsOfA: number): number {
  const products = Math.min(PIECE_ROWS, rowsOfA + 1) * (roundUp(columns, LANES) + LANES + 1);
  return products + PIECE_ROWS + 2 * Math.max(PIECE_ENTRIES, rows) + 2 * LANES;
}

/** Copies B into panels: all its rows, or those that are `used`. `room` is where `roomFor` floats are free. */
export function fillPanels(
  { floats, bytes, kernels }: Workspace,
  panels: Panels,
  room: number,
  { values, offset, rowStride, columnStride }: Factor,
  used?: Int32Array,
): void {
  const { rows, columns, entryBytes } = panels;
  const [numbers, perFloat] = [entryBytes === FLOAT ? floats : bytes, FLOAT / entryBytes];
  const [origin, laneBytes, panelBytes] = [
    values.byteOffset / entryBytes,
    LANES * entryBytes,
    panelBytesOf(panels),
  ];
  floats.fill(0, room, room + columns + LANES + 2);
  for (let row = 0; row < rows; row++) {
    const from = offset + (used === undefined ? row : used[row]) * rowStride;
    // Aligned like the source, as `withParity` explains.
    const staged = room * perFloat + ((origin + from - room * perFloat) & (2 * perFloat - 1));
    if (columnStride === 1 && columns >= SHORTEST_COPY)
      numbers.set(values.subarray(from, from + columns), staged);
    else for (let j = 0; j < columns; j++) numbers[staged + j] = values[from + j * columnStride];
    kernels.dealRow(
      staged * entryBytes,
      columns,
      panels.start * FLOAT + row * laneBytes,
      panelBytes,
      laneBytes,
    );
  }
}

/** C ← (the rows of A from `top`, as many as C has) × the panels. */
export function multiplyPanels(
  { floats, integers, kernels }: Workspace,
  panels: Panels,
  room: number,
  { offsets, indices, values }: Rows,
  top: number,
  c: MatrixView,
): void {
  const { columns } = panels;
  const bottom = top + c.rows;
  const stride = withParity(roundUp(columns, LANES) + LANES, c.rowStride);
  const offsetsStart = room + Math.min(PIECE_ROWS, c.rows) * stride + 1;
  for (let from = top, to = top; from < bottom; from = to) {
    do to++;
    while (to < bottom && to - from < PIECE_ROWS && offsets[to + 1] - offsets[from] <= PIECE_ENTRIES);
    const [first, last] = [offsets[from], offsets[to]];
    const indicesStart = withParity(offsetsStart + PIECE_ROWS + 1, positionOf(indices, first));
    const valuesStart = withParity(indicesStart + last - first, positionOf(values, first));
    integers.set(offsets.subarray(from, to + 1), offsetsStart);
    integers.set(indices.subarray(first, last), indicesStart);
    floats.set(values.subarray(first, last), valuesStart);
    const target = c.offset + (from - top) * c.rowStride;
    const corner = withParity(room, positionOf(c.values, target));
    kernels.multiplySparseRows(
      offsetsStart * FLOAT,
      indicesStart * FLOAT,
      valuesStart * FLOAT,
      to - from,
      panels.start * FLOAT,
      panelBytesOf(panels),
      LANES * panels.entryBytes,
      columns,
      corner * FLOAT,
      stride * FLOAT,
    );
    for (let i = 0, at = corner; i < to - from; i++, at += stride)
      c.values.set(floats.subarray(at, at + columns), target + i * c.rowStride);
  }
}
