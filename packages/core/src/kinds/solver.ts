import type { Context } from '../context.js';
import type { Side, Sides, Tokens } from '../documents.js';
import type { DenseMatrix, Matrix, SparseMatrix } from '../matrix.js';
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

/** Finds a space that two views share. An option called `dimensions` is the most components it looks for. */
export interface Solver {
  fit(problem: Problem, context?: Context): Projection;
  restore(state: State): Projection;
}

export interface Projection {
  /** How many components it has, the strongest first. */
  readonly dimensions: number;
  /** The strength of each component, such as its eigenvalue. */
  readonly values?: Float64Array;
  /** Vectors whose dot product across the two sides is the method's score, such as a cosine. */
  embed(view: View, side: Side, context?: Context): Matrix;
  /** The same with its first `dimensions` components alone. A restored projection may refuse. */
  truncate(dimensions: number): Projection;
  /**
   * items × dimensions, for a projection whose score is the cosine of these, and whose truncation keeps
   * their first columns. One pass over them then scores every number of dimensions.
   */
  coordinates?(view: View, side: Side, context?: Context): DenseMatrix;
  /** features × at most `count`: the weight of each feature in the strongest components. */
  directions?(side: Side, count: number): DenseMatrix;
  /** For views of one item each, source features × target features: what each pair adds to their score. */
  explain?(pair: Sides<View>, context?: Context): SparseMatrix;
  /** The same projection, with its error on pairs that it has not seen added to its description. */
  assess?(heldOut: Sides<View>, context?: Context): Projection;
  /** What it learnt, in a few figures for people to read. */
  describe?(): Readonly<Record<string, string | number>>;
  save(): State;
}
