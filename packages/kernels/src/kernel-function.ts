import type { Context, DenseMatrix, State, View } from '@isogloss/core';

/** The formula of a kernel. `defineKernel` adds the rest. */
export interface KernelFunction {
  /** The part of a view that it reads, and so the part that a model must store. */
  readonly reads: 'matrix' | 'tokens';
  /** The items of `a` × the items of `b`. */
  gram(a: View, b: View, context: Context): DenseMatrix;
  /** Each item with itself. */
  diagonal(view: View, context: Context): Float64Array;
}

export interface KernelFamily {
  /** What the kernel takes from the training items, if anything. */
  learn?(view: View, context: Context): State;
  open(learnt: State): KernelFunction;
}
