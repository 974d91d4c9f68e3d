import { defaultContext, definePlugin } from '@isogloss/core';
import { checkProblem, hasMasks, matricesOf } from '../checks.js';
import {
  FULL_DIMENSIONS,
  formOption,
  lambdaOption,
  MASKED_DIMENSIONS,
  maskableDimensionsOption,
} from '../options.js';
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
  options: { lambda: lambdaOption, dimensions: maskableDimensionsOption, form: formOption },
  create: (options) => ({
    fit(problem, context = defaultContext) {
      checkProblem(problem);
      const isMasked = hasMasks(problem);
      const dimensions = options.dimensions ?? (isMasked ? MASKED_DIMENSIONS : FULL_DIMENSIONS);
      const settings = { ...options, dimensions };
      return isMasked
        ? maskedProjection(solveMaskedCca(problem, settings, context))
        : linearProjection(solveCca(matricesOf(problem), settings, context));
    },
    restore: restoreProjection,
  }),
});
