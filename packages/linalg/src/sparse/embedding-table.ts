import {
  type Compute,
  type DenseMatrix,
  defaultContext,
  type MatrixView,
  type SparseMatrix,
  type Task,
  type Team,
} from '@isogloss/core';
import { zeros } from '../create.js';
import { requireCount, requireLength, requireShapes } from '../shape.js';
import { share, teamFor, writeShared } from '../sharing.js';
import { transpose } from '../transpose.js';
import { part, viewOf } from '../view.js';
import { createWorkspace, FLOAT, roundUp, type Workspace, workspaceIn } from '../wasm/workspace.js';
import {
  endOf,
  fillPanels,
  LANES,
  multiplyPanels,
  type Panels,
  panelBytesOf,
  type Rows,
  roomFor,
} from './panels.js';

/** A product is cut into this many runs of rows, each with its own room in the workspace. */
const RUNS = 4;

/**
 * A dense matrix T that is learnt in many small steps on sparse batches. It stays in the kernels' memory
 * between them, where `multiply` would copy all of it in for each batch.
 */
export class EmbeddingTable {
  readonly #workspace: Workspace;
  readonly #panels: Panels;
  readonly #batchRows: number;
  /** Where the parts of the workspace after T start: a batch's D, its AᵀD, and room to work in. */
  readonly #pulls: number;
  readonly #gradient: number;
  readonly #room: number;
  readonly #roomSize: number;
  readonly #team: Team;

  /** `batchRows` is the most rows that a batch given to `descend` will have. */
  constructor(start: DenseMatrix, batchRows: number, { team }: Compute = defaultContext) {
    requireCount(batchRows, 'batchRows');
    const { rows, columns } = start;
    this.#panels = { start: 0, rows, columns, entryBytes: FLOAT };
    this.#batchRows = batchRows;
    this.#pulls = endOf(this.#panels);
    this.#gradient = this.#pulls + batchRows * roundUp(columns, LANES);
    this.#room = this.#gradient + rows * roundUp(columns, LANES);
    this.#team = team;
    this.#roomSize = roomFor({ rows: Math.max(rows, batchRows), columns }, Number.POSITIVE_INFINITY);
    this.#workspace = createWorkspace(this.#room + RUNS * this.#roomSize);
    fillPanels(this.#workspace, this.#panels, this.#room, viewOf(start));
  }

  /** AT */
  multiply(a: SparseMatrix): DenseMatrix {
    this.#requireBatch(a);
    const product = zeros(a.rows, this.#panels.columns);
    this.#multiply(a, this.#panels, viewOf(product));
    return product;
  }

  /**
   * T ← T − diag(r) AᵀD, a step against the gradient D of a loss at AT. `ratesOf` makes r from the squared
   * lengths of the rows of AᵀD.
   */
  descend(a: SparseMatrix, d: DenseMatrix, ratesOf: (squares: Float64Array) => ArrayLike<number>): void {
    const { rows, columns } = this.#panels;
    this.#requireBatch(a);
    const fits = d.rows === a.rows && d.rows <= this.#batchRows && d.columns === columns;
    requireShapes(fits, `D needs the shape of AT, with ${this.#batchRows} rows at most`, a, d);
    const { floats, kernels } = this.#workspace;
    const postings = transpose(a);
    const { used, offsets } = filledRows(postings);
    const pulls = { ...this.#panels, start: this.#pulls, rows: d.rows };
    const rowStride = roundUp(columns, LANES);
    const gradient = {
      values: floats,
      offset: this.#gradient,
      rows: used.length,
      columns,
      rowStride,
      columnStride: 1,
    };
    fillPanels(this.#workspace, pulls, this.#room, viewOf(d));
    this.#multiply({ ...postings, offsets }, pulls, gradient);

    const addressOf = (at: number): number => (this.#gradient + at * rowStride) * FLOAT;
    const squares = new Float64Array(rows);
    for (let at = 0; at < used.length; at++)
      squares[used[at]] = kernels.dot(addressOf(at), addressOf(at), columns);
    const rates = ratesOf(squares);
    requireLength(rates, rows, 'The ratesOf of descend');
    const panelBytes = panelBytesOf(this.#panels);
    for (let at = 0; at < used.length; at++)
      kernels.addToRow(-rates[used[at]], addressOf(at), columns, used[at] * LANES * FLOAT, panelBytes);
  }

  toDense(): DenseMatrix {
    const { rows, columns } = this.#panels;
    const { floats } = this.#workspace;
    const matrix = zeros(rows, columns);
    const { values } = matrix;
    for (let i = 0; i < rows; i++)
      for (let left = 0; left < columns; left += LANES) {
        const start = left * rows + i * LANES - left;
        for (let j = left, right = Math.min(left + LANES, columns); j < right; j++)
          values[i * columns + j] = floats[start + j];
      }
    return matrix;
  }

  #multiply({ offsets, indices, values }: Rows, panels: Panels, c: MatrixView): void {
    const team = teamFor(this.#team, 0.15 * indices.length * c.columns, indices, values);
    const a = { offsets: share(offsets, team), indices: share(indices, team), values: share(values, team) };
    const input = { memory: this.#workspace.memory, panels, room: this.#room, roomSize: this.#roomSize, a };
    writeShared(c, team, (shared) => team.map(tableProductTask, { ...input, c: shared }, RUNS));
  }

  #requireBatch(a: SparseMatrix): void {
    const { rows } = this.#panels;
    requireShapes(a.columns === rows, `A batch needs a column for each of the table's ${rows} rows`, a);
  }
}

interface TableProduct {
  readonly memory: WebAssembly.Memory;
  readonly panels: Panels;
  readonly room: number;
  readonly roomSize: number;
  readonly a: Rows;
  readonly c: MatrixView;
}

export const tableProductTask: Task<TableProduct, void> = {
  module: import.meta.url,
  name: 'tableProductTask',
  open({ memory, panels, room, roomSize, a, c }) {
    const workspace = workspaceIn(memory);
    const offsets = a.offsets.subarray(0, c.rows + 1);
    // Runs have equal numbers of entries: the first terms are by far the commonest.
    const edge = (run: number): number =>
      run === RUNS ? c.rows : offsets.findIndex((offset) => RUNS * offset >= run * offsets[c.rows]);
    return (run) =>
      multiplyPanels(
        workspace,
        panels,
        room + run * roomSize,
        a,
        edge(run),
        part(c, edge(run), edge(run + 1)),
      );
  },
};

/** The rows that have entries, and the offsets of a matrix of those alone. */
function filledRows({ rows, offsets }: SparseMatrix): { used: Int32Array; offsets: Int32Array } {
  const [used, ends] = [new Int32Array(rows), new Int32Array(rows + 1)];
  let count = 0;
  for (let row = 0; row < rows; row++) {
    if (offsets[row + 1] === offsets[row]) continue;
    used[count++] = row;
    ends[count] = offsets[row + 1];
  }
  return { used: used.subarray(0, count), offsets: ends };
}
