import type { Context } from '../context.js';
import type { SparseMatrix } from '../matrix.js';
import type { ScoreRow } from './measure.js';

/** The scores of all word pairs, computed as they are asked for and never held at once. */
export interface Scores {
  readonly rows: number;
  readonly columns: number;
  readonly monolingual: boolean;
  /** One row, on the calling thread. It is valid until the next call. */
  row(row: number): ScoreRow;
}

/** Chooses the entries of a covariance matrix that are kept. */
export interface Selector {
  /** A mask: rows × columns, with a 1 for each pair that is kept. */
  select(scores: Scores, context?: Context): SparseMatrix;
}
