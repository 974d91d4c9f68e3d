import { defaultContext, definePlugin, z } from '@isogloss/core';
import { checkProblem, hasMasks } from '../checks.js';
import { FULL_DIMENSIONS, formOption, MASKED_DIMENSIONS, maskableDimensionsOption } from '../options.js';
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
    dimensions: maskableDimensionsOption,
    form: formOption,
  },
  create: (options) => ({
    fit(problem, context = defaultContext) {
      checkProblem(problem);
      const isMasked = hasMasks(problem);
      const dimensions = options.dimensions ?? (isMasked ? MASKED_DIMENSIONS : FULL_DIMENSIONS);
      const settings = { ...options, dimensions };
      return isMasked
        ? maskedProjection(solveMaskedOpca(problem, settings, context))
        : linearProjection(solveOpca(problem, settings, context));
    },
    restore: restoreProjection,
  }),
});
