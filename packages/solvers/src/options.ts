import { z } from '@isogloss/core';

export function dimensionsOption(byDefault: number): z.ZodDefault<z.ZodInt> {
  return z.int().min(1).default(byDefault).describe('The most components to find. The rank caps it.');
}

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
