import type { DenseMatrix, SparseMatrix } from '@isogloss/core';
import { zeros } from '../create.js';
import { requireCount, requireLength, requireShapes } from '../shape.js';
import { transpose } from '../transpose.js';
import { viewOf } from '../view.js';
import { createWorkspace, FLOAT, roundUp, type Workspace } from '../wasm/workspace.js';
import { endOf, fillPanels, LANES, multiplyPanels, type Panels, panelBytesOf, roomFor } from './panels.js';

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

  /** `batchRows` is the most rows that a batch given to `descend` will have. */
  constructor(start: DenseMatrix, batchRows: number) {
    requireCount(batchRows, 'batchRows');
    const { rows, columns } = start;
    this.#panels = { start: 0, rows, columns, entryBytes: FLOAT };
    this.#batchRows = batchRows;
    this.#pulls = endOf(this.#panels);
    this.#gradient = this.#pulls + batchRows * roundUp(columns, LANES);
    this.#room = this.#gradient + rows * roundUp(columns, LANES);
    const room = roomFor({ rows: Math.max(rows, batchRows), columns }, Number.POSITIVE_INFINITY);
    this.#workspace = createWorkspace(this.#room + room);
    fillPanels(this.#workspace, this.#panels, this.#room, viewOf(start));
  }

  /** AT */
  multiply(a: SparseMatrix): DenseMatrix {
    this.#requireBatch(a);
    const product = zeros(a.rows, this.#panels.columns);
    multiplyPanels(this.#workspace, this.#panels, this.#room, a, 0, viewOf(product));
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
    multiplyPanels(this.#workspace, pulls, this.#room, { ...postings, offsets }, 0, gradient);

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

  #requireBatch(a: SparseMatrix): void {
    const { rows } = this.#panels;
    requireShapes(a.columns === rows, `A batch needs a column for each of the table's ${rows} rows`, a);
  }
}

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
