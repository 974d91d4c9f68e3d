import type { MatrixView, Task, Team } from '@isogloss/core';
import { share, teamFor, writeShared } from '../sharing.js';
import { part } from '../view.js';
import { FLOAT, roundUp, scratch } from '../wasm/workspace.js';
import { endOf, type Factor, fillPanels, LANES, multiplyPanels, type Rows, roomFor } from './panels.js';
import { renumber } from './renumber.js';

interface StripProduct {
  readonly a: Rows;
  readonly b: Factor;
  /** The rows of B that the indices of A stand for, where those have been renumbered. */
  readonly used?: Int32Array;
  readonly c: MatrixView;
  readonly lowerOnly: boolean;
  readonly stripColumns: number;
  readonly partRows: number;
}

/** A strip of B is at most this large, unless it is only LANES wide. */
const STRIP_BYTES = FLOAT << 22;

/** With fewer rows than this, the time goes on copying B, which is quicker in wide strips. */
const FEW_ROWS = 32;

/** With fewer entries than this for each row of B, only the rows in use are copied. That keeps one query cheap. */
const FEW_ENTRIES = 4;

/** C ← AB, where C holds zeros. With `lowerOnly`, entries above the diagonal may be left out. */
export function multiplyByDense(
  given: Rows,
  b: Factor,
  c: MatrixView,
  lowerOnly: boolean,
  fullTeam: Team,
): void {
  const entries = given.indices.length;
  if (entries === 0 || c.columns === 0) return;
  const { indices, used } =
    entries < FEW_ENTRIES * b.rows ? renumber(given.indices, b.rows) : { ...given, used: undefined };
  const depth = used?.length ?? b.rows;
  const nanoseconds = roundUp(c.columns, LANES) * (0.12 * entries + depth);
  const team = teamFor(fullTeam, nanoseconds, indices, given.values, b.values, c.values);
  const widest = Math.min(c.rows < FEW_ROWS ? 1024 : 256, STRIP_BYTES / (depth * b.values.BYTES_PER_ELEMENT));
  const strips = Math.ceil(c.columns / Math.max(LANES, widest - (widest % LANES)));
  const stripColumns = roundUp(c.columns / strips, LANES);
  // Every part copies its strip of B, so there are no more of them than will occupy the team.
  const parts = Math.min(c.rows, Math.ceil(team.size / strips));
  const a = {
    offsets: share(given.offsets, team),
    indices: share(indices, team),
    values: share(given.values, team),
  };
  const operands = { a, used, b: { ...b, values: share(b.values, team) } };
  const cut = { lowerOnly, stripColumns, partRows: Math.ceil(c.rows / parts) };
  const blocks = Math.ceil(c.columns / stripColumns) * Math.ceil(c.rows / cut.partRows);
  writeShared(c, team, (shared) => team.map(stripTask, { ...operands, ...cut, c: shared }, blocks));
}

export const stripTask: Task<StripProduct, void> = {
  module: import.meta.url,
  name: 'stripTask',
  open({ a, b, used, c, lowerOnly, stripColumns, partRows }) {
    const parts = Math.ceil(c.rows / partRows);
    return (block) => {
      const left = Math.floor(block / parts) * stripColumns;
      const top = Math.max((block % parts) * partRows, lowerOnly ? left : 0);
      const bottom = Math.min(((block % parts) + 1) * partRows, c.rows);
      if (top >= bottom) return;
      const columns = Math.min(stripColumns, c.columns - left);
      const panels = {
        start: 0,
        rows: used?.length ?? b.rows,
        columns,
        entryBytes: b.values.BYTES_PER_ELEMENT,
      };
      const room = endOf(panels);
      const workspace = scratch(room + roomFor(panels, bottom - top));
      fillPanels(workspace, panels, room, { ...b, offset: b.offset + left * b.columnStride }, used);
      multiplyPanels(workspace, panels, room, a, top, part(c, top, bottom, left, left + columns));
    };
  },
};
