import { type Batch, bothSides, type Sides } from '@isogloss/core';
import { batchesOf } from '../../model/training/batches.js';
import type { Lesson, Rows } from './lesson.js';

export const NO_ROWS: Sides<readonly number[]> = { source: [], target: [] };

/** A job's documents and its known pairs, tokenised once for all the fits of self-training. */
export interface Reading {
  readonly batches: Sides<Batch>;
  select(rows: Sides<readonly number[]>): Sides<Batch>;
  /** The known pairs, and then these. */
  pairs(links: readonly Sides<number>[]): Sides<Batch>;
}

export function read(pools: Sides<Rows>, { known, setting }: Lesson): Reading {
  const all = batchesOf(
    bothSides((side) => [...pools[side].documents, ...known.map((pair) => pair[side])]),
    setting,
  );
  const select: Reading['select'] = (rows) => bothSides((side) => selectDocuments(all[side], rows[side]));
  return {
    batches: select(bothSides((side) => [...pools[side].documents.keys()])),
    select,
    pairs: (links) =>
      select(
        bothSides((side) => [
          ...known.map((_, at) => pools[side].documents.length + at),
          ...links.map((link) => link[side]),
        ]),
      ),
  };
}

/** Some rows of a batch, with only their own terms, as if they had been tokenised afresh. */
function selectDocuments(batch: Batch, rows: readonly number[]): Batch {
  const { tokens } = batch;
  const offsets = new Int32Array(rows.length + 1);
  for (const [at, row] of rows.entries())
    offsets[at + 1] = offsets[at] + tokens.offsets[row + 1] - tokens.offsets[row];
  const ids = new Int32Array(offsets[rows.length]);
  for (const [at, row] of rows.entries())
    ids.set(tokens.ids.subarray(tokens.offsets[row], tokens.offsets[row + 1]), offsets[at]);
  const terms: string[] = [];
  const renumbered = new Int32Array(tokens.terms.length).fill(-1);
  for (let at = 0; at < ids.length; at++) {
    if (renumbered[ids[at]] < 0) renumbered[ids[at]] = terms.push(tokens.terms[ids[at]]) - 1;
    ids[at] = renumbered[ids[at]];
  }
  return { ...batch, documents: rows.map((row) => batch.documents[row]), tokens: { terms, ids, offsets } };
}
