import type { SparseMatrix } from '@isogloss/core';
import { emptySparse } from './create.js';
import { requireIndex } from './shape.js';

/** Builds a sparse matrix a row at a time. It holds 9 bytes for each column, so reuse it across rows. */
export class SparseBuilder {
  readonly #columns: number;
  readonly #sums: Float64Array;
  readonly #isInRow: Uint8Array;
  readonly #offsets: number[] = [0];
  #indices = new Int32Array(256);
  #values = new Float32Array(256);
  #size = 0;

  constructor(columns: number) {
    this.#columns = columns;
    this.#sums = new Float64Array(columns);
    this.#isInRow = new Uint8Array(columns);
  }

  /** Adds to an entry of the current row. Columns may come in any order, and repeats are summed. */
  add(column: number, value: number): void {
    if (this.#isInRow[column] === 1) {
      this.#sums[column] += value;
      return;
    }
    requireIndex(column, this.#columns, 'column');
    if (this.#size === this.#indices.length) this.#grow();
    this.#isInRow[column] = 1;
    this.#sums[column] = value;
    this.#indices[this.#size++] = column;
  }

  endRow(): void {
    const start = this.#offsets[this.#offsets.length - 1];
    const indices = this.#indices;
    if (!isAscending(indices, start, this.#size)) indices.subarray(start, this.#size).sort();
    for (let at = start; at < this.#size; at++) {
      this.#values[at] = this.#sums[indices[at]];
      this.#isInRow[indices[at]] = 0;
    }
    this.#offsets.push(this.#size);
  }

  /** The rows that have been ended. */
  build(): SparseMatrix {
    const rows = this.#offsets.length - 1;
    const entries = this.#offsets[rows];
    const matrix = emptySparse(rows, this.#columns, entries);
    matrix.offsets.set(this.#offsets);
    matrix.indices.set(this.#indices.subarray(0, entries));
    matrix.values.set(this.#values.subarray(0, entries));
    return matrix;
  }

  #grow(): void {
    const indices = new Int32Array(2 * this.#size);
    const values = new Float32Array(2 * this.#size);
    indices.set(this.#indices);
    values.set(this.#values);
    this.#indices = indices;
    this.#values = values;
  }
}

function isAscending(indices: Int32Array, from: number, to: number): boolean {
  for (let at = from + 1; at < to; at++) if (indices[at] < indices[at - 1]) return false;
  return true;
}
