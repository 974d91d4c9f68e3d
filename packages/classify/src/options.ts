import { choiceSchema, z } from '@isogloss/core';

type Grid = z.ZodDefault<z.ZodUnion<readonly [z.ZodNumber, z.ZodArray<z.ZodNumber>]>>;

/** A number, or a list to choose from on the dev pairs. */
function gridOption(value: z.ZodNumber, byDefault: number[], meaning: string): Grid {
  return z
    .union([value, z.array(value).min(1).max(32)])
    .default(byDefault)
    .describe(`${meaning}; a list is tried on the dev pairs`);
}

export const machineOptions = {
  c: gridOption(z.number().positive(), [2, 0.5, 8], 'C, the cost of a margin error'),
  sides: z
    .enum(['tuned', 'equal'])
    .default('tuned')
    .describe('How the two views weigh when both are given: as the dev pairs suggest, or equally'),
  refit: z.boolean().default(true).describe('Train on the dev pairs too, once they have chosen the settings'),
  tolerance: z
    .number()
    .positive()
    .max(1)
    .default(0.02)
    .describe('The relative duality gap at which it stops'),
};

export function rankOption(byDefault: number): z.ZodDefault<z.ZodInt> {
  return z
    .int()
    .min(1)
    .default(byDefault)
    .describe("The most columns in the kernel's incomplete Cholesky factor");
}

export const kernelOptions = {
  kernel: choiceSchema.optional().describe('The kernel of both views; left out, it is linear and exact'),
  rank: rankOption(1500),
};

export function couplingOptions(d: number[], epsilon: number[]): { d: Grid; epsilon: Grid } {
  return {
    d: gridOption(z.number().min(0), d, 'D, the cost of disagreement between the views'),
    epsilon: gridOption(z.number().min(0), epsilon, 'ε, the disagreement that is free'),
  };
}

export const fromOption = z
  .enum(['source', 'target'])
  .default('source')
  .describe('The view that the SVM is trained on');

export const solverOption = choiceSchema
  .default({ name: 'kcca', tau: 0.8, rank: 3000, dimensions: 100, power: 2 })
  .describe('What finds the space that the views share');
