import {
  allocate,
  type Compute,
  type DenseMatrix,
  defaultContext,
  float32Schema,
  int8Schema,
  type SparseMatrix,
  z,
} from '@isogloss/core';
import { zeros } from './create.js';
import { scaleColumns } from './scale.js';
import { requireFinite, requireShapes } from './shape.js';
import { multiplyByDense } from './sparse/times-dense.js';
import { viewOf } from './view.js';

/** A matrix in a byte an entry: entry (i, j) is `steps[i] * levels[i * columns + j]`. */
export type QuantisedMatrix = {
  readonly columns: number;
  readonly steps: Float32Array;
  readonly levels: Int8Array;
};

export const quantisedSchema: z.ZodType<QuantisedMatrix> = z
  .object({ columns: z.int().min(1), steps: float32Schema, levels: int8Schema })
  .refine(({ columns, steps, levels }) => levels.length === steps.length * columns);

/** Moves no entry by more than 1/254 of the largest in its row. */
export function quantise(matrix: DenseMatrix): QuantisedMatrix {
  requireFinite(matrix);
  const { rows, columns, values } = matrix;
  const steps = allocate(Float32Array, rows);
  const levels = allocate(Int8Array, values.length);
  for (let row = 0; row < rows; row++) {
    const start = row * columns;
    const end = start + columns;
    let largest = 0;
    for (let at = start; at < end; at++) if (Math.abs(values[at]) > largest) largest = Math.abs(values[at]);
    steps[row] = largest / 127;
    const perStep = largest > 0 ? 127 / largest : 0;
    for (let at = start; at < end; at++) levels[at] = Math.floor(values[at] * perStep + 0.5);
  }
  return { columns, steps, levels };
}

/** AB. The kernel reads the bytes as they are, so B never takes the room of floats. */
export function multiplyQuantised(
  a: SparseMatrix,
  { columns, steps, levels }: QuantisedMatrix,
  { team }: Compute = defaultContext,
): DenseMatrix {
  requireShapes(
    a.columns === steps.length,
    `AB needs a column in A for each of the ${steps.length} rows of B`,
    a,
  );
  const product = zeros(a.rows, columns);
  const b = { values: levels, offset: 0, rows: steps.length, columns, rowStride: columns, columnStride: 1 };
  multiplyByDense(scaleColumns(a, steps), b, viewOf(product), false, team);
  return product;
}
