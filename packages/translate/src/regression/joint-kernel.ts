import { bothSides, type Sides, type SparseMatrix } from '@isogloss/core';
import { SparseBuilder, transpose } from '@isogloss/linalg';
import { addRow } from './feature-matrix.js';
import type { FeatureSpace } from './feature-space.js';

/**
 * α ↦ (K̄x ∘ K̄y) α without either matrix, which for 20,000 pairs would take gigabytes.
 * With K̄x = Σ_f ± z_f z_fᵀ, the product is Σ_f ± z_f ∘ K̄y (z_f ∘ α), and z_f is as sparse as its n-gram is rare.
 */
export function jointKernel(spaces: Sides<FeatureSpace>): (alpha: Float64Array) => Float64Array {
  const factors = bothSides((side) => factorise(spaces[side]));
  const [source, target] = [factors.source, transpose(factors.target)];
  const sums = new Float64Array(target.columns);

  const offDiagonal = (alpha: Float64Array): Float64Array => {
    const product = new Float64Array(alpha.length);
    for (let feature = 0; feature < source.rows; feature++) {
      const [start, end] = [source.offsets[feature], source.offsets[feature + 1]];
      for (let at = start; at < end; at++) {
        const pair = source.indices[at];
        if (alpha[pair] !== 0) addRow(sums, target, pair, alpha[pair] * source.values[at]);
      }
      sums[NEGATIVE] *= -1;
      const sign = feature === NEGATIVE ? -1 : 1;
      for (let at = start; at < end; at++) {
        product[source.indices[at]] += sign * source.values[at] * dotRow(target, source.indices[at], sums);
      }
      for (let at = start; at < end; at++) clearRow(sums, target, source.indices[at]);
    }
    return product;
  };
  // The factors leave out what no two sentences share, so they fall short on the diagonal, which is 1.
  const diagonals = bothSides((side) => diagonalOf(factors[side]));
  const shortfall = diagonals.source.map((value, i) => {
    const hasDirection = spaces.source.scales[i] > 0 && spaces.target.scales[i] > 0;
    return Number(hasDirection) - value * diagonals.target[i];
  });
  return (alpha) => offDiagonal(alpha).map((value, i) => value + shortfall[i] * alpha[i]);
}

/** The one factor that counts with a minus sign. */
const NEGATIVE = 0;

/**
 * factors × sentences. Centring adds b_i + b_j to ⟨φ_i, φ_j⟩, where b_i = ‖μ‖²/2 − ⟨φ_i, μ⟩, and that
 * is u_i u_j − v_i v_j for u, v = (s ± b/s) / √2. Any s will do, and s = ‖μ‖ cancels least.
 */
function factorise({ postings, meanSquare, meanDots, scales }: FeatureSpace): SparseMatrix {
  const builder = new SparseBuilder(postings.columns);
  const s = Math.sqrt(meanSquare) || 1;
  for (const sign of [-1, 1]) {
    for (const [i, scale] of scales.entries()) {
      builder.add(i, scale * Math.SQRT1_2 * (s + (sign * (meanSquare / 2 - meanDots[i])) / s));
    }
    builder.endRow();
  }
  const { offsets, indices, values } = postings;
  for (let feature = 0; feature < postings.rows; feature++) {
    if (offsets[feature + 1] - offsets[feature] < 2) continue;
    for (let at = offsets[feature]; at < offsets[feature + 1]; at++)
      builder.add(indices[at], values[at] * scales[indices[at]]);
    builder.endRow();
  }
  return builder.build();
}

function diagonalOf({ columns, offsets, indices, values }: SparseMatrix): Float64Array {
  const diagonal = new Float64Array(columns);
  for (let at = 0; at < values.length; at++)
    diagonal[indices[at]] += (at < offsets[NEGATIVE + 1] ? -1 : 1) * values[at] ** 2;
  return diagonal;
}

function dotRow({ offsets, indices, values }: SparseMatrix, row: number, vector: Float64Array): number {
  let sum = 0;
  for (let at = offsets[row]; at < offsets[row + 1]; at++) sum += values[at] * vector[indices[at]];
  return sum;
}

function clearRow(sums: Float64Array, { offsets, indices }: SparseMatrix, row: number): void {
  for (let at = offsets[row]; at < offsets[row + 1]; at++) sums[indices[at]] = 0;
}
