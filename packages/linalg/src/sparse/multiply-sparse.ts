import { type Compute, defaultContext, type SparseMatrix, type Task } from '@isogloss/core';
import { emptySparse } from '../create.js';
import { requireShapes } from '../shape.js';
import { shareMatrix, teamFor } from '../sharing.js';
import { SparseBuilder } from '../sparse-builder.js';
import { stackRows } from '../stack.js';

const BLOCK_ROWS = 128;

/** AB as a sparse matrix. Where much of the result is filled, `multiply` is far quicker. */
export function multiplySparse(
  a: SparseMatrix,
  b: SparseMatrix,
  compute: Compute = defaultContext,
): SparseMatrix {
  requireShapes(a.columns === b.rows, 'AB needs as many columns in A as rows in B', a, b);
  const blocks = Math.ceil(a.rows / BLOCK_ROWS);
  if (blocks === 0) return emptySparse(0, b.columns, 0);
  const nanoseconds = blocks === 1 ? 0 : 20 * a.indices.length * (1 + b.indices.length / Math.max(1, b.rows));
  const team = teamFor(compute.team, nanoseconds, a.indices, a.values, b.indices, b.values);
  return stackRows(team.map(sparseProductTask, { a: shareMatrix(a, team), b: shareMatrix(b, team) }, blocks));
}

export const sparseProductTask: Task<{ a: SparseMatrix; b: SparseMatrix }, SparseMatrix> = {
  module: import.meta.url,
  name: 'sparseProductTask',
  open:
    ({ a, b }) =>
    (block) => {
      const { offsets, indices, values } = b;
      const product = new SparseBuilder(b.columns);
      for (let i = block * BLOCK_ROWS; i < Math.min((block + 1) * BLOCK_ROWS, a.rows); i++) {
        for (let entry = a.offsets[i]; entry < a.offsets[i + 1]; entry++) {
          const row = a.indices[entry];
          const weight = a.values[entry];
          for (let at = offsets[row], end = offsets[row + 1]; at < end; at++)
            product.add(indices[at], weight * values[at]);
        }
        product.endRow();
      }
      return product.build();
    },
};
