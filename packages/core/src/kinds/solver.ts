import type { Context } from '../context.js';
import type { Side, Sides, Tokens } from '../documents.js';
import type { Matrix, SparseMatrix } from '../matrix.js';
import type { State } from '../stored.js';

/** One view of some items: a language's documents, or any numbers. */
export type View = {
  /** items × features, not centred. */
  readonly matrix: Matrix;
  /** For text: the term behind each feature. */
  readonly terms?: readonly string[];
  /** For text: the items as word sequences, which string kernels read. */
  readonly tokens?: Tokens;
};

/** The entries of Cxx, Cxy and Cyy that are kept. A covariance with no mask stays full. */
export type Masks = {
  readonly xx?: SparseMatrix;
  readonly xy?: SparseMatrix;
  readonly yy?: SparseMatrix;
};

/** Two views of the same items, row by row. */
export type Problem = Sides<View> & { readonly masks?: Masks };

/** Finds a space that two views share. */
export interface Solver {
  fit(problem: Problem, context?: Context): Projection;
  restore(state: State): Projection;
}

export interface Projection {
  /** How many components it has, the strongest first. */
  readonly dimensions: number;
  /** Vectors whose dot product across the two sides is the method's score, such as a cosine. */
  embed(view: View, side: Side, context?: Context): Matrix;
  /** The same with its first `dimensions` components alone. */
  truncate(dimensions: number): Projection;
  save(): State;
}
