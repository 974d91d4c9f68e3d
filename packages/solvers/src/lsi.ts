import { defaultContext, definePlugin } from '@isogloss/core';
import { sliceRows, stackColumns } from '@isogloss/linalg';
import { checkProblem, ensureFits, rejectMasks } from './checks.js';
import { leadingTriplets } from './covariance/spectrum.js';
import { dimensionsOption, FULL_DIMENSIONS } from './options.js';
import { linearProjection, restoreLinearProjection } from './projection/linear.js';
import { toSubspace } from './projection/subspace.js';

/** Joins each pair into one document, and projects onto the leading right singular vectors of [X Y]. */
export const lsi = definePlugin('solver', {
  name: 'lsi',
  description: 'Cross-language latent semantic indexing',
  options: { dimensions: dimensionsOption(FULL_DIMENSIONS) },
  create: ({ dimensions }) => ({
    fit(problem, context = defaultContext) {
      checkProblem(problem);
      rejectMasks(problem, 'lsi');
      const [x, y] = [problem.source.matrix, problem.target.matrix];
      const features = x.columns + y.columns;
      const size = Math.min(x.rows, features);
      const floats = 5 * size ** 2 + 2 * (x.rows + features) * Math.min(dimensions, size);
      ensureFits(floats, 'fewer dimensions', context);
      const { values, right } = leadingTriplets(stackColumns([x, y]), dimensions, context);
      const directions = {
        values,
        source: sliceRows(right, 0, x.columns),
        target: sliceRows(right, x.columns),
      };
      return linearProjection(toSubspace(directions));
    },
    restore: restoreLinearProjection,
  }),
});
