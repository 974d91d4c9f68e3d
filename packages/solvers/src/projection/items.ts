import type { DenseMatrix, Matrix, Sides, SparseMatrix } from '@isogloss/core';
import { rowNorms, SparseBuilder, scaleColumns, scaleRows, toDense, toSparse } from '@isogloss/linalg';

/** 1 for each item, and 0 for an empty one, which centring would otherwise turn into a real vector. */
export function presence(items: Matrix): Float64Array {
  return rowNorms(items).map((norm) => (norm > 0 ? 1 : 0));
}

/** For one item a side, a mask of the pairs of features that they hold. */
export function featurePairs(pair: Sides<Matrix>): SparseMatrix {
  const { indices } = toSparse(pair.target);
  const mask = new SparseBuilder(pair.target.columns);
  for (const weight of toDense(pair.source).values) {
    if (weight !== 0) for (const column of indices) mask.add(column, 1);
    mask.endRow();
  }
  return mask.build();
}

/** The terms xᵢTᵢⱼyⱼ of xᵀTy, for one item a side, each times `factor`. */
export function termsOf(form: SparseMatrix, pair: Sides<Matrix>, factor: number): SparseMatrix {
  const [x, y]: DenseMatrix[] = [toDense(pair.source), toDense(pair.target)];
  const left = x.values.map((weight) => weight * factor);
  return scaleRows(scaleColumns(form, y.values), left);
}
