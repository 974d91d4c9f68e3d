import type { DenseMatrix, SparseMatrix } from '@isogloss/core';
import { rowNorms } from '@isogloss/linalg';
import { type Features, widthOf } from '../features.js';

/** f(x) = ⟨w, φ(x)⟩ on a fixed set of items. Keeping w makes a step cost one row, whatever their number. */
export class LinearFunction {
  readonly features: Features;
  /** w, with the bias last. */
  readonly weights: Float64Array;

  constructor(features: Features, weights: Float64Array = new Float64Array(widthOf(features))) {
    this.features = features;
    this.weights = weights;
  }

  /** f(xᵢ) */
  at(item: number): number {
    const { weights } = this;
    let sum = weights[weights.length - 1];
    let left = 0;
    for (const part of this.features.parts) {
      sum +=
        part.kind === 'dense' ? denseDot(part, item, weights, left) : sparseDot(part, item, weights, left);
      left += part.columns;
    }
    return sum;
  }

  /** w ← w + step · φ(xᵢ) */
  add(item: number, step: number): void {
    if (step === 0) return;
    const { weights } = this;
    let left = 0;
    for (const part of this.features.parts) {
      const { columns, values } = part;
      if (part.kind === 'dense') {
        for (let j = 0, at = item * columns; j < columns; j++, at++) weights[left + j] += step * values[at];
      } else {
        const { offsets, indices } = part;
        for (let at = offsets[item], end = offsets[item + 1]; at < end; at++)
          weights[left + indices[at]] += step * values[at];
      }
      left += columns;
    }
    weights[left] += step;
  }

  /** ‖w‖² */
  squaredNorm(): number {
    const { weights } = this;
    let sum = 0;
    for (let at = 0; at < weights.length; at++) sum += weights[at] * weights[at];
    return sum;
  }
}

// Nearly all of the training time goes here. Separate sums let the processor overlap the additions.

function denseDot(
  { columns, values }: DenseMatrix,
  row: number,
  weights: Float64Array,
  left: number,
): number {
  let a = 0;
  let b = 0;
  let at = row * columns;
  let j = left;
  const end = left + columns;
  for (; j + 3 < end; j += 4, at += 4) {
    a += values[at] * weights[j] + values[at + 1] * weights[j + 1];
    b += values[at + 2] * weights[j + 2] + values[at + 3] * weights[j + 3];
  }
  for (; j < end; j++, at++) a += values[at] * weights[j];
  return a + b;
}

function sparseDot(
  { offsets, indices, values }: SparseMatrix,
  row: number,
  weights: Float64Array,
  left: number,
): number {
  let sum = 0;
  let at = offsets[row];
  const end = offsets[row + 1];
  for (; at + 1 < end; at += 2)
    sum += values[at] * weights[left + indices[at]] + values[at + 1] * weights[left + indices[at + 1]];
  return at < end ? sum + values[at] * weights[left + indices[at]] : sum;
}

const diagonals = new WeakMap<Features, Float64Array>();

/** Kᵢᵢ = ‖φ(xᵢ)‖², which the constant feature keeps positive. Every class asks for the same. */
export function kernelDiagonal(features: Features): Float64Array {
  const known = diagonals.get(features);
  if (known !== undefined) return known;
  const norms = features.parts.map((part) => rowNorms(part));
  const diagonal = Float64Array.from(features.present, (_, i) =>
    norms.reduce((sum, of) => sum + of[i] ** 2, 1),
  );
  diagonals.set(features, diagonal);
  return diagonal;
}

/** The function with the dual coefficients g: w = Σ gᵢφ(xᵢ). */
export function fromDual(features: Features, coefficients: Float64Array): LinearFunction {
  const f = new LinearFunction(features);
  for (const [item, coefficient] of coefficients.entries()) f.add(item, coefficient * features.present[item]);
  return f;
}

export function clip(value: number, lower: number, upper: number): number {
  return Math.min(upper, Math.max(lower, value));
}
