import type { Compute, DenseMatrix, Matrix } from '@isogloss/core';
import {
  add,
  columnMeans,
  dense,
  multiply,
  multiplyTransposed,
  multiplyVector,
  transpose,
  transposeMultiplyVector,
  zeros,
} from '@isogloss/linalg';
import type { LinearMap } from '../projection/subspace.js';
import { dot, subtract } from './vectors.js';

/**
 * D = (I − TᵀT)F, for a view F of documents × features, without ever forming it. The rows of T are the
 * unit scores of the components so far. The first is constant, so that D starts as F centred.
 */
export class Deflated {
  readonly matrix: Matrix;
  /** Fᵀ */
  readonly transposed: Matrix;
  readonly #scores: DenseMatrix;
  /** Row j gives row j of T from the centred F. */
  readonly #maps: DenseMatrix;
  #count = 1;

  constructor(matrix: Matrix, components: number) {
    this.matrix = matrix;
    this.transposed = transpose(matrix);
    this.#scores = zeros(components + 1, matrix.rows);
    this.#scores.values.fill(1 / Math.sqrt(matrix.rows), 0, matrix.rows);
    this.#maps = zeros(components + 1, matrix.columns);
  }

  /** (I − TᵀT)v */
  project(vector: Float64Array): Float64Array {
    const scores = this.#filled(this.#scores);
    return subtract(vector, transposeMultiplyVector(scores, multiplyVector(scores, vector)));
  }

  /** The same for each row of a matrix. */
  projectRows(rows: Matrix, compute: Compute): DenseMatrix {
    const scores = this.#filled(this.#scores);
    return add(rows, multiply(multiplyTransposed(rows, scores, compute), scores, compute), 1, -1);
  }

  /** Dw */
  times(weights: Float64Array): Float64Array {
    return this.project(multiplyVector(this.matrix, weights));
  }

  /** Dᵀv */
  transposeTimes(vector: Float64Array): Float64Array {
    return multiplyVector(this.transposed, this.project(vector));
  }

  /** Takes the score t = Du out of the view: D ← (I − ttᵀ/tᵀt)D. */
  deflate(direction: Float64Array): void {
    const scores = this.#filled(this.#scores);
    const whole = multiplyVector(this.matrix, direction);
    const overlaps = multiplyVector(scores, whole);
    const score = subtract(whole, transposeMultiplyVector(scores, overlaps));
    const map = subtract(direction, transposeMultiplyVector(this.#filled(this.#maps), overlaps));
    const length = Math.sqrt(dot(score, score));
    this.#scores.values.set(
      score.map((value) => value / length),
      this.#count * score.length,
    );
    this.#maps.values.set(
      map.map((value) => value / length),
      this.#count * map.length,
    );
    this.#count++;
  }

  /** The map that gives the training documents their scores, at unit variance. */
  toMap(): LinearMap {
    const { rows, columns } = this.matrix;
    const maps = this.#maps.values.subarray(columns, this.#count * columns).map((x) => x * Math.sqrt(rows));
    return {
      basis: transpose(dense(this.#count - 1, columns, maps)),
      mean: Float32Array.from(columnMeans(this.matrix)),
    };
  }

  #filled({ columns, values }: DenseMatrix): DenseMatrix {
    return dense(this.#count, columns, values.subarray(0, this.#count * columns));
  }
}
