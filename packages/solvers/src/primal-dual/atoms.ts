import type { Compute, DenseMatrix } from '@isogloss/core';
import { multiply, multiplyTransposed, SparseBuilder, selectRows } from '@isogloss/linalg';
import type { Deflated } from './deflated.js';

/** The vectors over the training documents that one side of a component is a sparse sum of. */
export interface Atoms {
  readonly count: number;
  /** The range of each weight. */
  readonly bounds: readonly [lower: number, upper: number];
  /** The chosen atoms, one in each row. */
  rows(chosen: readonly number[], compute: Compute): DenseMatrix;
  /** The dot product of every atom with a vector. */
  correlate(vector: Float64Array): Float64Array;
  /** The weighted sum of the atoms. */
  sum(weights: Float64Array): Float64Array;
  /** The direction u in feature space for which that sum is Du. */
  direction(weights: Float64Array): Float64Array;
}

/** Primal: the columns of D, with signed weights w. Their sum is the slides' Xᵀw. */
export function wordAtoms(view: Deflated): Atoms {
  return {
    count: view.matrix.columns,
    bounds: [-Infinity, Infinity],
    rows: (chosen, compute) => view.projectRows(selectRows(view.transposed, chosen), compute),
    correlate: (vector) => view.transposeTimes(vector),
    sum: (weights) => view.times(weights),
    direction: (weights) => weights,
  };
}

/** Dual: the columns of K = DDᵀ, with weights 0 ≤ e ≤ 1. Their sum is Ke. */
export function documentAtoms(view: Deflated): Atoms {
  const count = view.matrix.rows;
  return {
    count,
    bounds: [0, 1],
    rows(chosen, compute) {
      const units = new SparseBuilder(count);
      for (const document of chosen) {
        units.add(document, 1);
        units.endRow();
      }
      const documents = multiply(view.projectRows(units.build(), compute), view.matrix, compute);
      return view.projectRows(multiplyTransposed(documents, view.matrix, compute), compute);
    },
    correlate: (vector) => view.times(view.transposeTimes(vector)),
    sum: (weights) => view.times(view.transposeTimes(weights)),
    direction: (weights) => view.transposeTimes(weights),
  };
}
