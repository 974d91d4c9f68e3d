import {
  bothSides,
  choiceSchema,
  defaultContext,
  definePlugin,
  type Projection,
  parseState,
  stateSchema,
  z,
} from '@isogloss/core';
import { scaleColumns } from '@isogloss/linalg';
import { solveCca } from '../cca/solve.js';
import { checkProblem, rejectMasks } from '../checks.js';
import { dimensionsOption } from '../options.js';
import { linearProjection } from '../projection/linear.js';
import type { Subspace } from '../projection/subspace.js';
import {
  type BoundTerms,
  boundTerms,
  boundTermsSchema,
  generalisationBound,
  measuredError,
  trainingError,
} from './bound.js';
import { type KernelProjection, kernelProjection, restoreKernelProjection } from './kernel-projection.js';
import { factorSpace, rankOption } from './kernel-space.js';

const savedSchema = z.object({
  projection: stateSchema,
  terms: boundTermsSchema,
  heldOut: z.number().optional(),
});

/**
 * Maximises αᵀKₐKᵦβ subject to (1 − τ)αᵀKₐ²α + ταᵀKₐα = 1, and likewise for β: Shawe-Taylor,
 * "Correlation for multilingual analysis" (2006). With K ≈ RRᵀ and w = Rᵀα, that is ridge CCA on R.
 */
export const kcca = definePlugin('solver', {
  name: 'kcca',
  description: 'Kernel canonical correlation analysis, on incomplete Cholesky factors',
  options: {
    kernel: choiceSchema.default('linear').describe('The kernel of both views.'),
    targetKernel: choiceSchema.optional().describe('Another kernel for the target view.'),
    tau: z.number().min(0).max(1).default(0.5).describe('τ: 0 maximises correlation, and 1 covariance.'),
    rank: rankOption,
    dimensions: dimensionsOption(500),
    power: z
      .number()
      .min(0)
      .max(8)
      .default(0)
      .describe('Weighs each component by its eigenvalue to this power.'),
  },
  create: ({ kernel, targetKernel = kernel, tau, rank, dimensions, power }, registry) => ({
    fit(problem, context = defaultContext) {
      checkProblem(problem);
      rejectMasks(problem, 'kcca');
      const kernels = { source: kernel, target: targetKernel };
      const factors = bothSides((side) => factorSpace(kernels[side], problem[side], rank, registry, context));
      const features = bothSides((side) => factors[side].features);
      const subspace = weighted(solveCca(features, { lambda: tau, dimensions }, context), power);

      const { coordinates } = linearProjection(subspace);
      const trained = bothSides((side) => coordinates({ matrix: features[side] }, side, context));
      const maps = bothSides((side) => factors[side].overValues(subspace[side]));
      const spaces = bothSides((side) => factors[side].space);
      return withBound(
        kernelProjection(linearProjection({ ...maps, values: subspace.values }), spaces),
        boundTerms(features, subspace, trained),
      );
    },
    restore(state) {
      const { projection, terms, heldOut } = parseState(savedSchema, state);
      return withBound(restoreKernelProjection(projection, registry), terms, heldOut);
    },
  }),
});

function weighted(subspace: Required<Subspace>, power: number): Required<Subspace> {
  const { values } = subspace;
  const weights = values.map((value) => (value / values[0]) ** power);
  return {
    values,
    ...bothSides((side) => ({ ...subspace[side], basis: scaleColumns(subspace[side].basis, weights) })),
  };
}

function withBound(projection: KernelProjection, terms: BoundTerms, heldOut?: number): Projection {
  const k = projection.dimensions;
  const rounded = (value: number): number => Number(value.toPrecision(3));
  const [training, bound] = [trainingError(terms, k), generalisationBound(terms, k)].map(rounded);
  return {
    ...projection,
    truncate: (count) => withBound(projection.truncate(count), terms, count >= k ? heldOut : undefined),
    assess(views, context = defaultContext) {
      if (views.source.matrix.rows === 0) return withBound(projection, terms);
      const coordinates = bothSides((side) => projection.coordinates(views[side], side, context));
      const error = rounded(measuredError(terms, coordinates));
      context.note(
        `Kernel CCA, ${k} components: the mean squared distance between a pair's views is ${training} in ` +
          `training and ${error} on held-out pairs; the generalisation bound, at 95%, is ${bound}.`,
      );
      return withBound(projection, terms, error);
    },
    describe: () => ({
      'training error': training,
      ...(heldOut === undefined ? {} : { 'held-out error': heldOut }),
      'generalisation bound': bound,
    }),
    save: () => ({ projection: projection.save(), terms, heldOut }),
  };
}
