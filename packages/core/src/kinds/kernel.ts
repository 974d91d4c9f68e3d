import { z } from 'zod';
import type { Context } from '../context.js';
import { type DenseMatrix, matrixSchema } from '../matrix.js';
import { int32Schema, type State } from '../stored.js';
import type { View } from './solver.js';

/** A similarity of two items that is a dot product in some feature space. */
export interface Kernel {
  /** Learns whatever the kernel takes from data, such as a width or a mean. */
  fit(view: View, context?: Context): FittedKernel;
  restore(state: State): FittedKernel;
}

export interface FittedKernel {
  /** The items of `a` × the items of `b`. */
  gram(a: View, b: View, context?: Context): DenseMatrix;
  /** Each item with itself. */
  diagonal(view: View, context?: Context): Float64Array;
  /** Pivoted incomplete Cholesky, in memory of items × rank. */
  factor(view: View, options: FactorOptions, context?: Context): KernelFactor;
  save(): State;
}

export interface FactorOptions {
  /** The most columns that the factor may have. */
  readonly rank: number;
  /** It stops sooner once every item is explained but for this share of the largest κ(x, x). */
  readonly tolerance?: number;
}

/** K ≈ RRᵀ. The features of new items are `gram(items, pivots)` · L⁻ᵀ. */
export type KernelFactor = {
  /** R: items × rank. */
  readonly features: DenseMatrix;
  /** The items that span it, with only what the kernel reads of them. */
  readonly pivots: View;
  /** L: the pivots' own rows of R, which are lower triangular. */
  readonly triangle: DenseMatrix;
};

/** For the items that a fitted plugin stores, such as a factor's pivots. */
export const viewSchema: z.ZodType<View> = z.object({
  matrix: matrixSchema,
  tokens: z.object({ terms: z.array(z.string()), ids: int32Schema, offsets: int32Schema }).optional(),
});
