import type { QuantisedMatrix } from '../quantised.js';
import { type Kernels, kernelsFor } from '../wasm/kernels.js';
import { createWorkspace, FLOAT, roundUp } from '../wasm/workspace.js';

/** Rows go through the kernel this many at a time. It rounds up to fours, and then finds rows of earlier batches, or 0. */
const BATCH = 1024;
/** Bytes that the kernel needs after the vector. */
const SPARE = 64;

/**
 * Quantised rows where the kernels of every thread can read them. The memory holds the levels, then the steps, and
 * then a seat for each reader: its vector, and a batch of row numbers and of sums.
 */
export interface ByteTable {
  readonly memory: WebAssembly.Memory;
  readonly rows: number;
  /** The columns, filled up with zeros to a whole number of vectors. */
  readonly width: number;
}

/** Up to `seats` may read the table at once. */
export function createByteTable(rows: number, columns: number, seats: number): ByteTable {
  const shape = { rows, width: roundUp(columns, 16) };
  return { memory: createWorkspace(seatAddress(shape, seats) / FLOAT).memory, ...shape };
}

/** With the parts' rows, one part after another, or row r at `positions[r]`. */
export function fillByteTable(
  { memory, rows, width }: ByteTable,
  parts: readonly QuantisedMatrix[],
  positions?: Int32Array,
): void {
  const allLevels = new Int8Array(memory.buffer, 0, rows * width);
  const allSteps = new Float32Array(memory.buffer, rows * width, rows);
  let row = 0;
  for (const { columns, steps, levels } of parts)
    for (let i = 0; i < steps.length; i++, row++) {
      const position = positions?.[row] ?? row;
      allLevels.set(levels.subarray(i * columns, (i + 1) * columns), position * width);
      allSteps[position] = steps[i];
    }
}

function seatAddress({ rows, width }: Omit<ByteTable, 'memory'>, seat: number): number {
  return roundUp(rows * (width + FLOAT), 64) + seat * (2 * width + SPARE + 2 * FLOAT * BATCH);
}

/** Dot products of one vector at a time with rows of a table. No two that are in use may have the same seat. */
export class ByteDots {
  readonly #table: ByteTable;
  readonly #kernels: Kernels;
  readonly #vector: Int16Array;
  readonly #rows: Int32Array;
  readonly #sums: Float32Array;
  #step = 0;

  constructor(table: ByteTable, seat: number) {
    const { memory, width } = table;
    const start = seatAddress(table, seat);
    this.#table = table;
    this.#kernels = kernelsFor(memory);
    this.#vector = new Int16Array(memory.buffer, start, width);
    this.#rows = new Int32Array(memory.buffer, start + 2 * width + SPARE, BATCH);
    this.#sums = new Float32Array(memory.buffer, start + 2 * width + SPARE + FLOAT * BATCH, BATCH);
  }

  setVector(values: Float32Array | Int8Array): void {
    const vector = this.#vector;
    // Each of the kernel's four lanes sums a quarter of the products, in 32 bits.
    const top = Math.min(2 ** 15 - 1, Math.floor(2 ** 33 / (128 * vector.length)));
    let largest = 0;
    for (let at = 0; at < values.length; at++)
      if (Math.abs(values[at]) > largest) largest = Math.abs(values[at]);
    const perStep = largest > 0 ? top / largest : 0;
    for (let at = 0; at < values.length; at++) vector[at] = Math.floor(values[at] * perStep + 0.5);
    this.#step = largest / top;
  }

  /** Adds the product with row `rows[p]` to `sums[p]`, for each p below `count`. */
  addTo(sums: Float32Array, rows: Int32Array, count: number): void {
    const { rows: height, width } = this.#table;
    for (let from = 0; from < count; from += BATCH) {
      const to = Math.min(count, from + BATCH);
      this.#rows.set(rows.subarray(from, to));
      this.#sums.set(sums.subarray(from, to));
      this.#kernels.addByteDots(
        this.#vector.byteOffset,
        this.#step,
        0,
        height * width,
        width,
        this.#rows.byteOffset,
        to - from,
        this.#sums.byteOffset,
      );
      sums.set(this.#sums.subarray(0, to - from), from);
    }
  }
}
