import { seededRandom } from '@isogloss/core';
import type { Tridiagonal } from './tridiagonal-values.js';

// The vectors are wanted in single precision and found in double. Two whose eigenvalues are g apart
// come out orthogonal to 10⁻¹⁶ / g by themselves, so only very close ones need Gram–Schmidt. All
// figures here are for a matrix whose largest entry is 1.

/** Eigenvalues closer than this have their vectors orthogonalised against each other. */
export const CLOSE = 1e-10;

/** Shifting by a little more than an eigenvalue's error amplifies all vectors of a repeated one alike. */
const SHIFT_OFFSET = 3e-14;

const ITERATIONS = 3;

/** Unit eigenvectors, for eigenvalues in descending order. `seed` fixes the starting vectors. */
export function inverseIteration(
  matrix: Tridiagonal,
  eigenvalues: readonly number[],
  seed: number,
): Float64Array[] {
  const random = seededRandom(seed);
  const solver = new ShiftedSolver(matrix);
  const vectors: Float64Array[] = [];
  let firstClose = 0;
  for (const eigenvalue of eigenvalues) {
    while (eigenvalues[firstClose] - eigenvalue > CLOSE) firstClose++;
    const vector = new Float64Array(matrix.diagonal.length);
    for (let i = 0; i < vector.length; i++) vector[i] = random.uniform() - 0.5;
    solver.factor(eigenvalue + SHIFT_OFFSET);
    for (let iteration = 0; iteration < ITERATIONS; iteration++) {
      solver.solve(vector);
      for (let other = firstClose; other < vectors.length; other++) removeComponent(vector, vectors[other]);
    }
    const factor = 1 / Math.sqrt(dot(vector, vector));
    for (let i = 0; i < vector.length; i++) vector[i] *= factor;
    vectors.push(vector);
  }
  return vectors;
}

/** Gaussian elimination of T − σI with row exchanges, which gives U two diagonals above its own. */
class ShiftedSolver {
  readonly #matrix: Tridiagonal;
  readonly #exchanged: Uint8Array;
  readonly #multipliers: Float64Array;
  readonly #inversePivots: Float64Array;
  readonly #near: Float64Array;
  readonly #far: Float64Array;

  constructor(matrix: Tridiagonal) {
    const size = matrix.diagonal.length;
    this.#matrix = matrix;
    this.#exchanged = new Uint8Array(size);
    this.#multipliers = new Float64Array(size);
    this.#inversePivots = new Float64Array(size);
    this.#near = new Float64Array(size);
    this.#far = new Float64Array(size);
  }

  /** No off-diagonal entry is zero, so only the last pivot can be. */
  factor(shift: number): void {
    const { diagonal: d, offDiagonal: e } = this.#matrix;
    const last = d.length - 1;
    let head = d[0] - shift;
    let next = last > 0 ? e[1] : 0;
    for (let i = 0; i < last; i++) {
      const below = e[i + 1];
      const belowNext = d[i + 1] - shift;
      const belowFar = i + 1 < last ? e[i + 2] : 0;
      const exchange = Math.abs(below) > Math.abs(head);
      const inversePivot = 1 / (exchange ? below : head);
      const multiplier = (exchange ? head : below) * inversePivot;
      this.#exchanged[i] = exchange ? 1 : 0;
      this.#multipliers[i] = multiplier;
      this.#inversePivots[i] = inversePivot;
      this.#near[i] = exchange ? belowNext : next;
      this.#far[i] = exchange ? belowFar : 0;
      head = exchange ? next - multiplier * belowNext : belowNext - multiplier * next;
      next = exchange ? -multiplier * belowFar : belowFar;
    }
    this.#inversePivots[last] = 1 / (Math.abs(head) < Number.EPSILON ? Number.EPSILON : head);
  }

  /** x ← (T − σI)⁻¹x */
  solve(x: Float64Array): void {
    const last = x.length - 1;
    let carried = x[0];
    for (let i = 0; i < last; i++) {
      const exchange = this.#exchanged[i] === 1;
      const upper = exchange ? x[i + 1] : carried;
      carried = (exchange ? carried : x[i + 1]) - this.#multipliers[i] * upper;
      x[i] = upper;
    }
    x[last] = carried;
    for (let i = last, near = 0, far = 0; i >= 0; i--) {
      const solved = (x[i] - this.#far[i] * far - this.#near[i] * near) * this.#inversePivots[i];
      x[i] = solved;
      far = near;
      near = solved;
    }
  }
}

function removeComponent(vector: Float64Array, unit: Float64Array): void {
  const overlap = dot(vector, unit);
  for (let i = 0; i < vector.length; i++) vector[i] -= overlap * unit[i];
}

export function dot(x: Float64Array, y: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < x.length; i++) sum += x[i] * y[i];
  return sum;
}
