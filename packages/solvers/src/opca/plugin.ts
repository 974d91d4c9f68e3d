import { defaultContext, definePlugin, z } from '@isogloss/core';
import { checkProblem, hasMasks } from '../checks.js';
import { dimensionsOption, formOption } from '../options.js';
import { linearProjection } from '../projection/linear.js';
import { maskedProjection, restoreProjection } from '../projection/masked.js';
import { solveMaskedOpca, solveOpca } from './solve.js';

/**
 * Maximises vᵀSv / vᵀNv: the variance of the documents over that of the differences between mates.
 * It is the baseline of Jagarlamudi et al. (2011), who take it from Platt et al. (2010).
 */
export const opca = definePlugin('solver', {
  name: 'opca',
  description: 'Oriented principal component analysis, on full or masked covariances',
  options: {
    gamma: z.number().min(0).default(0.001).describe('The ridge on the noise covariance.'),
    vocabulary: z
      .enum(['apart', 'shared'])
      .default('apart')
      .describe('Whether a term that both languages spell alike is two features or one.'),
    dimensions: dimensionsOption(2000),
    form: formOption,
  },
  create: (options) => ({
    fit(problem, context = defaultContext) {
      checkProblem(problem);
      return hasMasks(problem)
        ? maskedProjection(solveMaskedOpca(problem, options, context))
        : linearProjection(solveOpca(problem, options, context));
    },
    restore: restoreProjection,
  }),
});
