import { defaultContext, definePlugin } from '@isogloss/core';
import { checkProblem, hasMasks, matricesOf } from '../checks.js';
import { dimensionsOption, formOption, lambdaOption } from '../options.js';
import { linearProjection } from '../projection/linear.js';
import { maskedProjection, restoreProjection } from '../projection/masked.js';
import { solveMaskedCca } from './masked.js';
import { solveCca } from './solve.js';

/**
 * Maximises aᵀCxy b subject to aᵀ((1 − λ)Cxx + λI)a = 1, and likewise for b: Eq. 1 of Jagarlamudi,
 * Udupa, Daumé and Bhole, "Improving Bilingual Projections via Sparse Covariance Matrices" (2011).
 */
export const cca = definePlugin('solver', {
  name: 'cca',
  description: 'Regularised canonical correlation analysis, on full or masked covariances',
  options: { lambda: lambdaOption, dimensions: dimensionsOption(2000), form: formOption },
  create: (options) => ({
    fit(problem, context = defaultContext) {
      checkProblem(problem);
      return hasMasks(problem)
        ? maskedProjection(solveMaskedCca(problem, options, context))
        : linearProjection(solveCca(matricesOf(problem), options, context));
    },
    restore: restoreProjection,
  }),
});
