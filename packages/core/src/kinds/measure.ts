import type { Dictionary } from '../documents.js';
import type { SparseMatrix } from '../matrix.js';
import { definePlugin, type Plugin } from '../plugin.js';

/** How many documents hold both words, the first alone, the second alone, and neither. */
export interface Contingency {
  readonly n11: number;
  readonly n10: number;
  readonly n01: number;
  readonly n00: number;
}

/** The words of one language in the training documents. Both matrices are documents × terms. */
export type WordData = {
  readonly terms: readonly string[];
  readonly counts: SparseMatrix;
  readonly weights: SparseMatrix;
};

/** The words to be scored against each other. */
export type MeasureInput = {
  readonly rows: WordData;
  readonly columns: WordData;
  /** Whether rows and columns are the same words. */
  readonly monolingual: boolean;
  /** Tokenised like the terms, with the rows' language as its source. */
  readonly dictionary?: Dictionary;
};

/** One word's scores, by ascending column. A pair that is left out is never selected. */
export interface ScoreRow {
  readonly indices: Int32Array;
  readonly scores: Float64Array;
}

/** Scores the pairs that occur together, from their counts alone: pairs with equal counts may share one call. */
export interface PairMeasure {
  score(counts: Contingency): number;
}

/** Scores a word against all others at once, for a measure that needs weights or outside data. */
export interface RowMeasure {
  /** A row may reuse its arrays: it is read before the next is asked for. */
  open(input: MeasureInput): (row: number) => ScoreRow;
}

export type Measure = PairMeasure | RowMeasure;

/** The short way to define a measure that has no options. */
export function defineMeasure(
  definition: Measure & { readonly name: string; readonly description?: string; readonly module?: string },
): Plugin<'measure', Record<never, never>> {
  const { name, description, module, ...measure } = definition;
  return definePlugin('measure', { name, description, module, create: () => measure });
}
