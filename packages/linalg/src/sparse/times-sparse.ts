import { allocate, type MatrixView, type SparseMatrix, type Task, type Team } from '@isogloss/core';
import { emptySparse, zeros } from '../create.js';
import { shareMatrix, teamFor, writeShared } from '../sharing.js';
import { viewOf } from '../view.js';
import type { Rows } from './panels.js';
import { multiplyByDense } from './times-dense.js';

// Terms follow Zipf's law: a few occur in most documents, and cause most of a product's work. Those go
// through the SIMD kernel as dense rows, and the rest through posting lists. The split depends on B
// alone, so that a row of the product does not depend on the other rows of A.

/** A sparse right-hand factor, terms × documents. */
export interface TermIndex {
  /** The dense rows of the frequent terms. */
  readonly frequent: MatrixView;
  /** Numbers the terms that occur from 1, the frequent ones first, and leaves 0 for all others. */
  readonly slots: Int32Array;
  /** A row for each slot. That of 0, and those of the frequent terms, are empty. */
  readonly postings: SparseMatrix;
}

interface PostingProduct {
  readonly a: SparseMatrix;
  readonly slots: Int32Array;
  readonly postings: SparseMatrix;
  readonly c: MatrixView;
  readonly lowerOnly: boolean;
}

/** The kernel passes over a dense row in the time that it takes to follow this share of it as postings. */
const FREQUENT_SHARE = 0.05;
const FREQUENT_FLOOR = 8;

const BLOCK_ROWS = 64;

const indexes = {
  rows: /* @__PURE__ */ new WeakMap<SparseMatrix, TermIndex>(),
  columns: /* @__PURE__ */ new WeakMap<SparseMatrix, TermIndex>(),
};

/** The index of a matrix whose terms are its rows or its columns. It is kept for as long as the matrix lives. */
export function termIndexOf(matrix: SparseMatrix, terms: 'rows' | 'columns'): TermIndex {
  const index = indexes[terms].get(matrix) ?? buildIndex(matrix, terms === 'rows');
  indexes[terms].set(matrix, index);
  return index;
}

/** C ← AB, where C holds zeros. With `lowerOnly`, only the lower triangle is meaningful. */
export function multiplyIndexed(
  a: SparseMatrix,
  index: TermIndex,
  c: MatrixView,
  lowerOnly: boolean,
  fullTeam: Team,
): void {
  const { frequent, slots, postings } = index;
  if (frequent.rows > 0) multiplyByDense(frequentPart(a, index), frequent, c, lowerOnly, fullTeam);
  const blocks = Math.ceil(a.rows / BLOCK_ROWS);
  const nanoseconds = blocks === 1 ? 0 : c.columns * (0.02 * a.indices.length + a.rows);
  const team = teamFor(fullTeam, nanoseconds, a.indices, a.values, c.values);
  writeShared(c, team, (shared) =>
    team.map(postingTask, { a: shareMatrix(a, team), slots, postings, c: shared, lowerOnly }, blocks),
  );
}

export const postingTask: Task<PostingProduct, void> = {
  module: import.meta.url,
  name: 'postingTask',
  open({ a, slots, postings, c, lowerOnly }) {
    const sums = new Float64Array(c.columns);
    return (block) => {
      for (let i = block * BLOCK_ROWS; i < Math.min((block + 1) * BLOCK_ROWS, a.rows); i++) {
        const length = lowerOnly ? i + 1 : c.columns;
        followPostings(a, i, slots, postings, length, sums);
        drain(sums, length, c.values, c.offset + i * c.rowStride);
      }
    };
  },
};

/** The entries of A for the frequent terms, each with its row of `frequent` as its index. */
function frequentPart(
  { rows, offsets, indices, values }: SparseMatrix,
  { slots, frequent }: TermIndex,
): Rows {
  const { offsets: ends, indices: rowsOfB, values: weights } = emptySparse(rows, 0, indices.length);
  const count = frequent.rows;
  let next = 0;
  for (let i = 0; i < rows; i++) {
    for (let at = offsets[i], end = offsets[i + 1]; at < end; at++) {
      const row = slots[indices[at]] - 1;
      rowsOfB[next] = row;
      weights[next] = values[at];
      // Adds 1 if 0 ≤ row < count, without a branch that the processor could not predict.
      next += (~row & (row - count)) >>> 31;
    }
    ends[i + 1] = next;
  }
  return { offsets: ends, indices: rowsOfB.subarray(0, next), values: weights.subarray(0, next) };
}

function followPostings(
  { offsets: starts, indices: terms, values: weights }: SparseMatrix,
  row: number,
  slots: Int32Array,
  postings: SparseMatrix,
  length: number,
  sums: Float64Array,
): void {
  const { offsets, indices, values } = postings;
  for (let entry = starts[row], last = starts[row + 1]; entry < last; entry++) {
    const slot = slots[terms[entry]];
    const weight = weights[entry];
    for (let at = offsets[slot], end = offsets[slot + 1]; at < end; at++) {
      const document = indices[at];
      if (document >= length) break;
      sums[document] += weight * values[at];
    }
  }
}

function drain(sums: Float64Array, length: number, target: Float32Array, start: number): void {
  for (let j = 0; j < length; j++) {
    target[start + j] += sums[j];
    sums[j] = 0;
  }
}

/** Nothing here passes over all terms: hashed features have millions, of which a few documents use few. */
function buildIndex(matrix: SparseMatrix, termsAreRows: boolean): TermIndex {
  const { rows, columns, offsets, indices } = matrix;
  const [terms, documents] = termsAreRows ? [rows, columns] : [columns, rows];
  // Holds each term's count of documents, until that is swapped for its slot.
  const slots = allocate(Int32Array, terms);
  const occurring = termsAreRows ? countRows(offsets, slots) : countColumns(indices, slots);
  const least = Math.max(FREQUENT_FLOOR, FREQUENT_SHARE * documents);
  const frequentTerms = occurring.filter((term) => slots[term] >= least);
  const rareTerms = occurring.filter((term) => slots[term] < least);
  const starts = new Int32Array(occurring.length + 2);
  let slot = 0;
  for (const term of frequentTerms) slots[term] = ++slot;
  for (const term of rareTerms) {
    starts[++slot + 1] = starts[slot] + slots[term];
    slots[term] = slot;
  }
  const postings = emptySparse(slot + 1, documents, starts[slot + 1]);
  postings.offsets.set(starts);
  const index = { frequent: viewOf(zeros(frequentTerms.length, documents)), slots, postings };
  fillIndex(index, matrix, termsAreRows, starts);
  return index;
}

/** Puts the length of each row in `counts`, and lists the rows that have any. */
function countRows(offsets: Int32Array, counts: Int32Array): number[] {
  const occurring: number[] = [];
  for (let row = 0; row < counts.length; row++) {
    counts[row] = offsets[row + 1] - offsets[row];
    if (counts[row] > 0) occurring.push(row);
  }
  return occurring;
}

function countColumns(indices: Int32Array, counts: Int32Array): number[] {
  const occurring: number[] = [];
  for (let at = 0; at < indices.length; at++) if (counts[indices[at]]++ === 0) occurring.push(indices[at]);
  return occurring;
}

/** `next` says where each slot's next posting goes. */
function fillIndex(
  { frequent, slots, postings }: TermIndex,
  { rows, offsets, indices, values }: SparseMatrix,
  termsAreRows: boolean,
  next: Int32Array,
): void {
  const { rows: count, columns: documents, values: dense } = frequent;
  const { indices: posted, values: weights } = postings;
  for (let i = 0; i < rows; i++)
    for (let at = offsets[i], end = offsets[i + 1]; at < end; at++) {
      const slot = slots[termsAreRows ? i : indices[at]];
      const document = termsAreRows ? indices[at] : i;
      if (slot <= count) dense[(slot - 1) * documents + document] = values[at];
      else {
        posted[next[slot]] = document;
        weights[next[slot]++] = values[at];
      }
    }
}
