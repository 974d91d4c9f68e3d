import { type Kernels, kernelsFor } from '../wasm/kernels.js';
import { FLOAT, withParity } from '../wasm/workspace.js';
import { indexOf, levelOf, type PackedRows } from './packed-rows.js';
import type { SparseIndex } from './sparse-index.js';

const MOST_LISTS = 1 << 10;
const MOST_FOLLOWED = 1 << 18;
/** A row passes through the kernels in pieces of this many entries. */
const PIECE = 1 << 15;
/** As many as `takeHighest` has. */
const CLASSES = 1024;

type SeatLayout = Record<'sums' | 'levels' | 'lists' | 'counts' | 'found' | 'piece' | 'size', number>;

/** Where each part of a seat starts, in 32-bit numbers. Between queries the sums and the levels are zero. */
export function seatLayout({ rows, columns }: Pick<SparseIndex, 'rows' | 'columns'>, sums = 0): SeatLayout {
  const levels = sums + rows;
  const lists = levels + Math.ceil(columns / 2);
  const counts = lists + 3 * MOST_LISTS + 1;
  const found = counts + CLASSES;
  const piece = found + 2 * MOST_FOLLOWED;
  return { sums, levels, lists, counts, found, piece, size: piece + PIECE + 1 - sums };
}

/** Rows of an index, each with a score. */
export interface ScoredRows {
  readonly rows: Int32Array;
  readonly scores: Float32Array;
  count: number;
}

/** Products of one packed row at a time with the rows of an index. No two that are in use may have the same seat. */
export class SparseQuery {
  readonly #index: SparseIndex;
  readonly #kernels: Kernels;
  readonly #integers: Int32Array;
  readonly #seat: SeatLayout;
  readonly #order = new Int32Array(MOST_LISTS);
  #entries: Int32Array = new Int32Array(0);
  #step = 0;

  constructor(index: SparseIndex, seat: number) {
    this.#index = index;
    this.#kernels = kernelsFor(index.memory);
    this.#integers = new Int32Array(index.memory.buffer);
    this.#seat = seatLayout(index, index.listOffsets[index.columns] + seat * seatLayout(index).size);
  }

  setRow({ offsets, entries, steps }: PackedRows, row: number): void {
    this.#entries = entries.subarray(offsets[row], offsets[row + 1]);
    this.#step = steps[row];
  }

  /**
   * Partial products, through the lists of the row's `leading` entries as far as `budget` list entries go. It scores
   * the rows that `found` has, and adds the `more` others that score highest.
   */
  estimate(found: ScoredRows, leading: number, budget: number, more: number): void {
    const { sums, lists, counts, found: highest } = this.#seat;
    const [integers, { rows, scores }, step] = [this.#integers, found, this.#step * this.#index.listStep];
    const listCount = this.#chooseLists(leading, Math.min(budget, MOST_FOLLOWED));
    this.#kernels.addLists(lists * FLOAT, listCount, sums * FLOAT);
    for (let at = 0; at < found.count; at++) {
      scores[at] = step * integers[sums + rows[at]];
      integers[sums + rows[at]] = 0;
    }
    const added = this.#kernels.takeHighest(
      lists * FLOAT,
      listCount,
      sums * FLOAT,
      more,
      counts * FLOAT,
      highest * FLOAT,
    );
    for (let at = 0; at < added; at++) {
      rows[found.count + at] = integers[highest + 2 * at];
      scores[found.count + at] = step * integers[highest + 2 * at + 1];
    }
    found.count += added;
  }

  /** Whole products. */
  dots(rows: readonly number[]): number[] {
    const { entries, part, starts, ends, steps } = this.#index;
    this.#spread(1);
    const dots = rows.map((row) => {
      let sum = 0;
      for (let from = starts[row]; from < ends[row]; from += PIECE) {
        const piece = entries[part[row]].subarray(from, Math.min(ends[row], from + PIECE));
        sum += this.#kernels.dotEntries(this.#stage(piece), piece.length, this.#seat.levels * FLOAT);
      }
      return sum * this.#step * steps[row];
    });
    this.#spread(0);
    return dots;
  }

  /** Short lists with heavy terms first. Returns how many fit in the budget. */
  #chooseLists(leading: number, budget: number): number {
    const [entries, integers, { listOffsets, listCosts }] = [this.#entries, this.#integers, this.#index];
    const order = this.#order.subarray(0, Math.min(leading, entries.length));
    // Positive floats are in the order of their bits. The position replaces the lowest, so the sort needs no comparator.
    const costs = new Float32Array(order.buffer);
    for (let at = 0; at < order.length; at++) {
      costs[at] = listCosts[indexOf(entries[at])] / Math.abs(levelOf(entries[at]));
      order[at] = (order[at] & -MOST_LISTS) | at;
    }
    order.sort();
    let next = this.#seat.lists;
    for (let rank = 0, left = budget; rank < order.length; rank++) {
      const entry = entries[order[rank] % MOST_LISTS];
      const from = listOffsets[indexOf(entry)];
      const length = listOffsets[indexOf(entry) + 1] - from;
      if (length === 0 || length > left) continue;
      left -= length;
      integers[next++] = from * FLOAT;
      integers[next++] = length;
      integers[next++] = levelOf(entry);
    }
    return (next - this.#seat.lists) / 3;
  }

  #spread(factor: 0 | 1): void {
    for (let from = 0; from < this.#entries.length; from += PIECE) {
      const piece = this.#entries.subarray(from, from + PIECE);
      this.#kernels.spreadEntries(this.#stage(piece), piece.length, factor, this.#seat.levels * FLOAT);
    }
  }

  /** Copies entries to where the kernels can read them, and returns that address. */
  #stage(entries: Int32Array): number {
    const start = withParity(this.#seat.piece, entries.byteOffset / FLOAT);
    this.#integers.set(entries, start);
    return start * FLOAT;
  }
}
