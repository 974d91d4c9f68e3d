import { type DenseMatrix, float32Schema, int8Schema, z } from '@isogloss/core';
import { zeros } from '@isogloss/linalg';

/** A matrix in a byte an entry: entry (i, j) is `steps[i] * levels[i * columns + j]`. */
export const quantisedSchema = z
  .object({ columns: z.int().min(1), steps: float32Schema, levels: int8Schema })
  .refine(({ columns, steps, levels }) => levels.length === steps.length * columns);

export type Quantised = z.output<typeof quantisedSchema>;

export function quantise({ rows, columns, values }: DenseMatrix): Quantised {
  const steps = new Float32Array(rows);
  const levels = new Int8Array(values.length);
  for (let row = 0; row < rows; row++) {
    const [start, end] = [row * columns, (row + 1) * columns];
    let largest = 0;
    for (let at = start; at < end; at++) largest = Math.max(largest, Math.abs(values[at]));
    steps[row] = largest / 127;
    const perStep = largest > 0 ? 127 / largest : 0;
    for (let at = start; at < end; at++) levels[at] = Math.floor(values[at] * perStep + 0.5);
  }
  return { columns, steps, levels };
}

export function expand({ columns, steps, levels }: Quantised): DenseMatrix {
  const matrix = zeros(steps.length, columns);
  const { values } = matrix;
  for (let row = 0; row < steps.length; row++) {
    const step = steps[row];
    for (let at = row * columns, end = at + columns; at < end; at++) values[at] = step * levels[at];
  }
  return matrix;
}
