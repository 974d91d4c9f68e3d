import { z } from '@isogloss/core';

export const searchOptions = {
  translations: z
    .int()
    .min(1)
    .max(100)
    .default(10)
    .describe('How many translations of each source phrase are tried'),
  beam: z
    .int()
    .min(1)
    .max(10_000)
    .default(100)
    .describe('How many hypotheses are kept for each source prefix'),
  swaps: z.boolean().default(true).describe('Whether adjacent phrases may change places'),
};

export const tuningOptions = {
  rounds: z
    .int()
    .min(0)
    .max(50)
    .default(4)
    .describe('How often the dev pairs are translated to tune the weights'),
};

export const ridgeOptions = {
  lambda: z.number().min(0.01).max(1e6).default(2).describe('The ridge penalty'),
  predictors: z
    .int()
    .min(1)
    .max(1000)
    .default(100)
    .describe('The most source n-grams that predict one target n-gram'),
};

export function orderOption(words: number, of: string): z.ZodDefault<z.ZodInt> {
  return z.int().min(1).max(10).default(words).describe(`The longest n-gram of ${of}`);
}
