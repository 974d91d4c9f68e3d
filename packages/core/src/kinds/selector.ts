import type { Context } from '../context.js';
import type { SparseMatrix } from '../matrix.js';
import type { ScoreRow } from './measure.js';

/**
 * The scores of all word pairs, computed as they are asked for and never held at once.
 *
 * `best`, `top` and `above` each scan every row, on all cores, and return the chosen pairs with their
 * scores. Of equal scores the lower row wins, then the lower column. In monolingual scores they pass
 * over a word's pair with itself.
 */
export interface Scores {
  readonly rows: number;
  readonly columns: number;
  readonly monolingual: boolean;
  /** One row, on the calling thread. It is valid until the next call. */
  row(row: number): ScoreRow;
  /** The positive pairs that are among the `k` best of their row, or of their column. */
  best(k: number): SparseMatrix;
  /** The best positive pairs of all, `entries` at most. */
  top(entries: number): SparseMatrix;
  /** The pairs that score more than `value`. */
  above(value: number): SparseMatrix;
}

/** Chooses the entries of a covariance matrix that are kept. */
export interface Selector {
  /**
   * A mask: rows × columns, with a 1 for each pair that is kept. A monolingual mask is symmetric, and
   * keeps its diagonal.
   */
  select(scores: Scores, context?: Context): SparseMatrix;
}
