import { bothSides, defaultContext, definePlugin, IsoglossError, z } from '@isogloss/core';
import { columnMeans, subtractOuter, transpose, transposeMultiply, truncatedSvd } from '@isogloss/linalg';
import { linearProjection, restoreLinearProjection } from '@isogloss/solvers';

/** Maximises aᵀCxy b over unit vectors a and b: the singular vectors of the cross-covariance. */
export default definePlugin('solver', {
  name: 'pls',
  description: 'Partial least squares',
  options: { dimensions: z.int().min(1).default(200).describe('The most components to find') },
  create: ({ dimensions }) => ({
    fit(problem, context = defaultContext) {
      if (problem.masks !== undefined) throw new IsoglossError('usage', 'The solver "pls" cannot use masks.');
      const [x, y] = [problem.source.matrix, problem.target.matrix];
      const means = bothSides((side) => Float32Array.from(columnMeans(problem[side].matrix)));
      const sums = means.source.map((mean) => mean * x.rows);
      const covariance = subtractOuter(transposeMultiply(x, y, context), sums, means.target);
      const { values, left, right } = truncatedSvd(
        covariance,
        { rank: dimensions, seed: context.seed },
        context,
      );
      return linearProjection({
        values,
        source: { basis: transpose(left), mean: means.source },
        target: { basis: transpose(right), mean: means.target },
      });
    },
    restore: restoreLinearProjection,
  }),
});
