import { allocate, type MatrixView, type SparseMatrix, type Task, type Team } from '@isogloss/core';
import { emptySparse, zeros } from '../create.js';
import { shareMatrix, teamFor, writeShared } from '../sharing.js';
import { viewOf } from '../view.js';
import { multiplyPacked, packRows } from './times-dense.js';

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
const FREQUENT_SHARE = 0.07;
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
  if (frequent.rows > 0) multiplyPacked(packRows(a, frequent.rows, slots), frequent, c, lowerOnly, fullTeam);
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

function followPostings(
  a: SparseMatrix,
  row: number,
  slots: Int32Array,
  postings: SparseMatrix,
  length: number,
  sums: Float64Array,
): void {
  const { offsets, indices, values } = postings;
  for (let entry = a.offsets[row], last = a.offsets[row + 1]; entry < last; entry++) {
    const slot = slots[a.indices[entry]];
    const weight = a.values[entry];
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
  const { rows, columns, offsets, indices, values } = matrix;
  const [terms, documents] = termsAreRows ? [rows, columns] : [columns, rows];
  // Holds each term's count of documents, until that is swapped for its slot.
  const slots = allocate(Int32Array, terms);
  const occurring: number[] = [];
  for (let i = 0; i < rows; i++)
    for (let at = offsets[i], end = offsets[i + 1]; at < end; at++) {
      const term = termsAreRows ? i : indices[at];
      if (slots[term]++ === 0) occurring.push(term);
    }

  const least = Math.max(FREQUENT_FLOOR, FREQUENT_SHARE * documents);
  const frequentTerms = occurring.filter((term) => slots[term] >= least);
  const ordered = frequentTerms.concat(occurring.filter((term) => slots[term] < least));
  const next = new Int32Array(ordered.length + 2);
  for (let slot = 1; slot <= ordered.length; slot++) {
    next[slot + 1] = next[slot] + (slot <= frequentTerms.length ? 0 : slots[ordered[slot - 1]]);
    slots[ordered[slot - 1]] = slot;
  }
  const postings = emptySparse(ordered.length + 1, documents, next[ordered.length + 1]);
  postings.offsets.set(next);
  const frequent = zeros(frequentTerms.length, documents);

  for (let i = 0; i < rows; i++)
    for (let at = offsets[i], end = offsets[i + 1]; at < end; at++) {
      const slot = slots[termsAreRows ? i : indices[at]];
      const document = termsAreRows ? indices[at] : i;
      if (slot <= frequent.rows) frequent.values[(slot - 1) * documents + document] = values[at];
      else {
        postings.indices[next[slot]] = document;
        postings.values[next[slot]++] = values[at];
      }
    }
  return { frequent: viewOf(frequent), slots, postings };
}
