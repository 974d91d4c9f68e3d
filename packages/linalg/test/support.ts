import { type DenseMatrix, type Matrix, seededRandom } from '@isogloss/core';
import { dense, fromRows, toDense, toSparse, transpose } from '@isogloss/linalg';

export function randomDense(rows: number, columns: number, seed = 1): DenseMatrix {
  const random = seededRandom(seed);
  return dense(
    rows,
    columns,
    Array.from({ length: rows * columns }, () => random.uniform() - 0.5),
  );
}

/** Column j is in about 3 / (j + 3) of the rows, so there are both frequent and rare ones. */
export function zipfSparse(rows: number, columns: number, seed = 1) {
  const random = seededRandom(seed);
  const entry = (_: unknown, at: number) =>
    random.uniform() < 3 / ((at % columns) + 3) ? random.uniform() - 0.5 : 0;
  return toSparse(dense(rows, columns, Array.from({ length: rows * columns }, entry)));
}

/** AB in plain loops and double precision. */
export function plainProduct(a: Matrix, b: Matrix): DenseMatrix {
  const left = toDense(a).values;
  const right = toDense(b).values;
  const sums = new Float64Array(a.rows * b.columns);
  for (let i = 0; i < a.rows; i++)
    for (let k = 0; k < a.columns; k++) {
      const weight = left[i * a.columns + k];
      if (weight !== 0)
        for (let j = 0; j < b.columns; j++) sums[i * b.columns + j] += weight * right[k * b.columns + j];
    }
  return dense(a.rows, b.columns, sums);
}

export function plainGram(a: Matrix): DenseMatrix {
  return plainProduct(a, transpose(a));
}

export function matrixOf(size: number, entry: (i: number, j: number) => number): DenseMatrix {
  return fromRows(
    Array.from({ length: size }, (_, i) => Array.from({ length: size }, (_, j) => entry(i, j))),
  );
}

/** The largest difference; NaN if there is one, and Infinity if the shapes differ. */
export function distance(a: Matrix | ArrayLike<number>, b: Matrix | ArrayLike<number>): number {
  if ('kind' in a && 'kind' in b && (a.rows !== b.rows || a.columns !== b.columns)) return Infinity;
  const [left, right] = [a, b].map((each) => ('kind' in each ? toDense(each).values : each));
  let most = left.length === right.length ? 0 : Infinity;
  for (let at = 0; at < left.length; at++) most = Math.max(most, Math.abs(left[at] - right[at]));
  return most;
}
