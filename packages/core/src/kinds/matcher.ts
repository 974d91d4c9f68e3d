import type { SparseMatrix } from '../matrix.js';

export interface Matcher {
  /**
   * The entries of greatest total weight such that no row and no column has more than `k`.
   * They keep their weights. Entries that are not positive are never chosen.
   */
  match(weights: SparseMatrix, k: number): SparseMatrix;
  /** For a matcher that refuses large problems: as many of the likeliest entries as it can take. */
  thin?(weights: SparseMatrix, k: number): SparseMatrix;
}
