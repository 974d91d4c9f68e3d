import type { Context } from '../context.js';
import type { Batch } from '../documents.js';
import type { SparseMatrix } from '../matrix.js';
import type { State } from '../stored.js';

/** Learns a vocabulary and its weights from training documents. */
export interface Weighting {
  /** One batch for a language's own vocabulary, or both languages' for a shared one. */
  fit(batches: readonly Batch[], context?: Context): Vectorizer;
  restore(state: State): Vectorizer;
}

/** A document's vector never depends on the others in its batch. */
export interface Vectorizer {
  /** The term behind each column. Any further columns stand for terms that training never saw. */
  readonly terms: readonly string[];
  readonly columns: number;
  /** documents × columns: how often each term occurs. */
  count(batch: Batch, context?: Context): SparseMatrix;
  /** documents × columns: weighted rows of unit length, or empty where no term is known. */
  transform(batch: Batch, context?: Context): SparseMatrix;
  save(): State;
}
