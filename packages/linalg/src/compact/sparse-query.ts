import { type Kernels, kernelsFor } from '../wasm/kernels.js';
import { FLOAT, withParity } from '../wasm/workspace.js';
import { indexOf, levelOf, type PackedRows, TOP_LEVEL } from './packed-rows.js';
import type { SparseIndex } from './sparse-index.js';

const MOST_LISTS = 1 << 10;
const MOST_FOLLOWED = 1 << 18;
/** A row passes through the kernels in pieces of this many entries. */
const PIECE = 1 << 15;
/** The lists are added up for this many rows at a time, whose sums stay in the processor's cache. */
const STRETCH = 1 << 16;
/** The numbers in the tally of `noteHighest`. */
const TALLY = 3 + 512;
/** The highest sum. It leaves a 16-bit number room for rounding. */
const TOP_SUM = 30_000;

type SeatLayout = Record<'sums' | 'levels' | 'lists' | 'tally' | 'found' | 'piece' | 'size', number>;

/** Where each part of a seat starts, in 32-bit numbers. Between queries the sums, the levels and the tally are zero. */
export function seatLayout({ columns }: Pick<SparseIndex, 'columns'>, sums = 0): SeatLayout {
  const levels = sums + STRETCH / 2;
  const lists = levels + Math.ceil(columns / 2);
  const tally = lists + 3 * MOST_LISTS + 1;
  const found = tally + TALLY;
  const piece = found + 2 * MOST_FOLLOWED;
  return { sums, levels, lists, tally, found, piece, size: piece + PIECE + 1 - sums };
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
  readonly #sums: Int16Array;
  readonly #order = new Int32Array(MOST_LISTS);
  #entries: Int32Array = new Int32Array(0);
  #step = 0;

  constructor(index: SparseIndex, seat: number) {
    this.#index = index;
    this.#kernels = kernelsFor(index.memory);
    this.#integers = new Int32Array(index.memory.buffer);
    this.#seat = seatLayout(index, index.listOffsets[index.columns] + seat * seatLayout(index).size);
    this.#sums = new Int16Array(index.memory.buffer, this.#seat.sums * FLOAT, STRETCH);
  }

  setRow({ offsets, entries, steps }: PackedRows, row: number): void {
    this.#entries = entries.subarray(offsets[row], offsets[row + 1]);
    this.#step = steps[row];
  }

  /**
   * Partial products, through the lists of the row's `leading` entries as far as `budget` list entries go. It sorts
   * and scores the rows that `found` has, and adds the `more` others that score highest.
   */
  estimate(found: ScoredRows, leading: number, budget: number, more: number): void {
    const { sums, lists, tally, found: highest } = this.#seat;
    const [integers, kernels, shorts, { rows, scores }] = [this.#integers, this.#kernels, this.#sums, found];
    const listCount = this.#chooseLists(leading, Math.min(budget, MOST_FOLLOWED));
    const step = this.#step * this.#index.listStep * this.#scaleWeights(listCount);
    kernels.fetchLists(lists * FLOAT, listCount);
    rows.subarray(0, found.count).sort();
    for (let top = 0, at = 0; top < this.#index.rows; top += STRETCH) {
      const bottom = Math.min(this.#index.rows, top + STRETCH);
      kernels.addLists(lists * FLOAT, listCount, sums * FLOAT, top, bottom);
      for (; at < found.count && rows[at] < bottom; at++) {
        scores[at] = step * shorts[rows[at] - top];
        shorts[rows[at] - top] = 0;
      }
      kernels.noteHighest(sums * FLOAT, top, bottom, more, tally * FLOAT, highest * FLOAT);
    }
    const added = kernels.keepHighest(more, tally * FLOAT, highest * FLOAT);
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
      costs[at] = listCosts[indexOf(entries[at])] / levelOf(entries[at]) ** 2;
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
      integers[next++] = (from + length) * FLOAT;
      integers[next++] = levelOf(entry);
    }
    return (next - this.#seat.lists) / 3;
  }

  /** So that no sum can overflow. Returns the product of levels that 1 in a sum then stands for. */
  #scaleWeights(listCount: number): number {
    const [integers, first] = [this.#integers, this.#seat.lists + 2];
    let total = 1;
    for (let at = first; at < first + 3 * listCount; at += 3) total += Math.abs(integers[at]);
    const unit = (total * TOP_LEVEL) / TOP_SUM;
    for (let at = first; at < first + 3 * listCount; at += 3) integers[at] *= 2 ** 16 / unit;
    return unit;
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
