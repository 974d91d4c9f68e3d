import { z } from 'zod';
import { float32Schema, int32Schema } from './stored.js';

// Matrices are plain data, so that they cross threads and go into model files as they are.

/** Row-major: entry (i, j) is `values[i * columns + j]`. */
export type DenseMatrix = {
  readonly kind: 'dense';
  readonly rows: number;
  readonly columns: number;
  readonly values: Float32Array;
};

/** Compressed rows: row i is at positions `offsets[i]` to `offsets[i + 1]`, by ascending column. */
export type SparseMatrix = {
  readonly kind: 'sparse';
  readonly rows: number;
  readonly columns: number;
  readonly offsets: Int32Array;
  readonly indices: Int32Array;
  readonly values: Float32Array;
};

/** Where a matrix holds documents, each is a row. */
export type Matrix = DenseMatrix | SparseMatrix;

const shape = { rows: z.int().min(0), columns: z.int().min(0), values: float32Schema };

export const denseSchema: z.ZodType<DenseMatrix> = z
  .object({ kind: z.literal('dense'), ...shape })
  .refine(({ rows, columns, values }) => values.length === rows * columns);

export const sparseSchema: z.ZodType<SparseMatrix> = z
  .object({ kind: z.literal('sparse'), ...shape, offsets: int32Schema, indices: int32Schema })
  .refine(({ rows, offsets, indices }) => offsets.length === rows + 1 && offsets[rows] === indices.length);

export const matrixSchema: z.ZodType<Matrix> = z.union([denseSchema, sparseSchema]);
