import { z } from '@isogloss/core';

export function dimensionsOption(byDefault: number): z.ZodDefault<z.ZodInt> {
  return z.int().min(1).default(byDefault).describe('The most components to find. The rank caps it.');
}

export const FULL_DIMENSIONS = 500;

/** A masked direction spans few features, so it takes many more of them to cover a vocabulary. */
export const MASKED_DIMENSIONS = 2000;

export const maskableDimensionsOption = z
  .int()
  .min(1)
  .optional()
  .describe(
    `The most components to find: unless given, ${FULL_DIMENSIONS}, or ${MASKED_DIMENSIONS} with masks.`,
  );

export const lambdaOption = z
  .number()
  .min(0)
  .max(1)
  .default(0.3)
  .describe('The ridge: each monolingual covariance C becomes (1 − λ)C + λI.');

export const formOption = z
  .enum(['auto', 'primal', 'dual'])
  .default('auto')
  .describe('Whether to solve over features (primal), over pairs (dual), or whichever is smaller.');

export type Form = z.output<typeof formOption>;
