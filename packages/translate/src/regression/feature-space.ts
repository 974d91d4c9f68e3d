import { float32Schema, float64Schema, type SparseMatrix, sparseSchema, z } from '@isogloss/core';
import { columnMeans, multiplyVector, rowNorms, transpose } from '@isogloss/linalg';
import type { Sequences } from '../sequences.js';
import { featureMatrix } from './feature-matrix.js';
import { type StringKernel, stringKernelSchema } from './string-kernels.js';

/** The training sentences of one language under a kernel, with all that φ̄ = (φ − μ) / ‖φ − μ‖ needs. */
export type FeatureSpace = {
  readonly kernel: StringKernel;
  /** features × sentences, not centred. */
  readonly postings: SparseMatrix;
  /** μ */
  readonly mean: Float32Array;
  /** ‖μ‖² */
  readonly meanSquare: number;
  /** ⟨φ_i, μ⟩ */
  readonly meanDots: Float64Array;
  /** 1 / ‖φ_i − μ‖ */
  readonly scales: Float64Array;
};

export const featureSpaceSchema: z.ZodType<FeatureSpace> = z.object({
  kernel: stringKernelSchema,
  postings: sparseSchema,
  mean: float32Schema,
  meanSquare: z.number(),
  meanDots: float64Schema,
  scales: float64Schema,
});

export function buildFeatureSpace(kernel: StringKernel, corpus: Sequences): FeatureSpace {
  const features = featureMatrix(kernel, corpus);
  const mean = new Float32Array(columnMeans(features));
  const meanSquare = mean.reduce((sum, value) => sum + value * value, 0);
  const meanDots = multiplyVector(features, mean);
  const scales = rowNorms(features).map((norm, i) =>
    inverseCentredNorm(norm * norm, meanDots[i], meanSquare),
  );
  return { kernel, postings: transpose(features), mean, meanSquare, meanDots, scales };
}

/** 1 / ‖φ − μ‖ from ‖φ‖², ⟨φ, μ⟩ and ‖μ‖²; or 0 for a sentence at the mean, which has no direction. */
export function inverseCentredNorm(squaredNorm: number, meanDot: number, meanSquare: number): number {
  const squared = squaredNorm - 2 * meanDot + meanSquare;
  return squared > 1e-6 * meanSquare ? 1 / Math.sqrt(squared) : 0;
}
