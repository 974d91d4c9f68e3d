import type { Context } from '../context.js';
import type { Sides } from '../documents.js';
import type { DenseMatrix } from '../matrix.js';
import type { State } from '../stored.js';
import type { View } from './solver.js';

/** The label of a pair that has none. */
export const UNLABELLED = -1;

/** Two views of the same items, row by row. An empty row of a sparse view is a side that is missing. */
export type Examples = Sides<View> & {
  /** Each item's class, counted from 0, or `UNLABELLED`. */
  readonly labels: Int32Array;
};

export interface ClassificationProblem {
  readonly classes: number;
  readonly train: Examples;
  /** For choosing settings. It may be empty. */
  readonly dev: Examples;
}

/** Learns from pairs to label an item from either of its views, or from both. */
export interface Classifier {
  fit(problem: ClassificationProblem, context?: Context): FittedClassifier;
  restore(state: State): FittedClassifier;
}

export interface FittedClassifier {
  /** items × classes: the probability of each class, from the views that are given. */
  predict(views: Partial<Sides<View>>, context?: Context): DenseMatrix;
  /** What it learnt, in a few figures for people to read. */
  describe?(): Readonly<Record<string, string | number>>;
  save(): State;
}
