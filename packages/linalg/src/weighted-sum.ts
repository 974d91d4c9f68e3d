import { type DenseMatrix, IsoglossError } from '@isogloss/core';
import { zeros } from './create.js';
import { requireLength, requireShapes } from './shape.js';
import { FLOAT, positionOf, roundUp, scratch, withParity } from './wasm/workspace.js';

/** Entries that are summed at a time: few enough to stay in cache. */
const RUN = 1 << 13;

/** Σ weight · matrix. */
export function weightedSum(weights: ArrayLike<number>, matrices: readonly DenseMatrix[]): DenseMatrix {
  if (matrices.length === 0) throw new IsoglossError('usage', 'A sum needs at least one matrix.');
  requireLength(weights, matrices.length, 'weightedSum');
  const [{ rows, columns }] = matrices;
  for (const matrix of matrices)
    requireShapes(
      matrix.rows === rows && matrix.columns === columns,
      'A sum needs equal shapes',
      matrices[0],
      matrix,
    );
  const sum = zeros(rows, columns);
  const { floats, kernels } = scratch(2 * RUN + 2);
  for (let from = 0; from < sum.values.length; from += RUN) {
    const length = Math.min(RUN, sum.values.length - from);
    floats.fill(0, 0, RUN);
    for (const [m, { values }] of matrices.entries()) {
      const staged = withParity(RUN, positionOf(values, from));
      floats.set(values.subarray(from, from + length), staged);
      // Whole vectors only, so that an entry rounds alike wherever it lies.
      kernels.addMultiple(weights[m], staged * FLOAT, 0, roundUp(length, 4));
    }
    sum.values.set(floats.subarray(0, length), from);
  }
  return sum;
}
