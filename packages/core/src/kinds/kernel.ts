import type { Context } from '../context.js';
import type { DenseMatrix } from '../matrix.js';
import type { State } from '../stored.js';
import type { View } from './solver.js';

export interface Kernel {
  fit(view: View, context?: Context): FittedKernel;
  restore(state: State): FittedKernel;
}

export interface FittedKernel {
  /** The items of `a` × the items of `b`. */
  gram(a: View, b: View, context?: Context): DenseMatrix;
  save(): State;
}
