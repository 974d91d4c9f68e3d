import {
  type Context,
  choiceSchema,
  defaultContext,
  definePlugin,
  IsoglossError,
  int32Schema,
  type Problem,
  parseState,
  type Solver,
  stateSchema,
  z,
} from '@isogloss/core';
import { checkProblem, rejectMasks } from '../checks.js';
import {
  type KernelProjection,
  kernelProjection,
  restoreKernelProjection,
} from '../kcca/kernel-projection.js';
import { factorSpace, rankOption } from '../kcca/kernel-space.js';
import { dimensionsOption } from '../options.js';
import { linearProjection } from '../projection/linear.js';
import { findComponents, type SparseComponent } from './components.js';

export const sparsityOption = z
  .number()
  .min(0)
  .lt(1)
  .default(0.03)
  .describe('The 1-norm penalties: 0 is the mean size of their gradients at the start, and 1 the largest.');

export interface PrimalDualSolver extends Solver {
  fit(
    problem: Problem,
    context?: Context,
  ): KernelProjection & { readonly components: readonly SparseComponent[] };
}

const savedSchema = z.object({ projection: stateSchema, weights: int32Schema, features: int32Schema });

/**
 * Minimises ‖τXᵀw − (1 − τ)Ke‖² + μ‖w‖₁ + γ‖e‖₁ with one entry of e held at 1, so that a few source words
 * match a few target documents: Hardoon and Shawe-Taylor, "Sparse canonical correlation analysis" (2011).
 */
export const primalDual = definePlugin('solver', {
  name: 'primal-dual',
  description: 'Sparse CCA: each component is a few source words against a few target documents',
  options: {
    form: z
      .enum(['primal-dual', 'primal-primal'])
      .default('primal-dual')
      .describe("Whether a component's target side is a few documents, or a few words."),
    dimensions: dimensionsOption(150),
    sparsity: sparsityOption,
    deflation: z
      .enum(['loadings', 'weights'])
      .default('loadings')
      .describe('Loadings spread a component over related words. Weights keep it to those it chose.'),
    kernel: choiceSchema
      .optional()
      .describe('K, on the target view. Left out, it is linear and never formed.'),
    rank: rankOption,
  },
  create({ kernel, rank, ...settings }, registry): PrimalDualSolver {
    if (kernel !== undefined && settings.form === 'primal-primal') {
      throw new IsoglossError('usage', 'The primal-primal form has no kernel.', {
        remedy: 'Leave out the option "kernel", or the option "form".',
      });
    }
    return {
      fit(problem, context = defaultContext) {
        checkProblem(problem);
        rejectMasks(problem, 'primal-dual');
        const factor =
          kernel === undefined ? undefined : factorSpace(kernel, problem.target, rank, registry, context);
        const matrices = { source: problem.source.matrix, target: factor?.features ?? problem.target.matrix };
        const { components, source, target } = findComponents(matrices, settings, context);
        const linear = linearProjection({
          source,
          target: factor?.overValues(target) ?? target,
          values: Float64Array.from(components, ({ correlation }) => correlation),
        });
        return {
          ...withUsage(kernelProjection(linear, { target: factor?.space }), usageOf(components)),
          components,
        };
      },
      restore(state) {
        const { projection, ...usage } = parseState(savedSchema, state);
        return withUsage(restoreKernelProjection(projection, registry), usage);
      },
    };
  },
});

/** Up to and with each component: the entries of w that are not zero, and the distinct features among them. */
type Usage = { readonly weights: Int32Array; readonly features: Int32Array };

function usageOf(components: readonly SparseComponent[]): Usage {
  const usage = { weights: new Int32Array(components.length), features: new Int32Array(components.length) };
  const seen = new Set<number>();
  for (const [at, { source }] of components.entries()) {
    for (const { index } of source) seen.add(index);
    usage.weights[at] = (usage.weights[at - 1] ?? 0) + source.length;
    usage.features[at] = seen.size;
  }
  return usage;
}

function withUsage(projection: KernelProjection, usage: Usage): KernelProjection {
  const { dimensions } = projection;
  return {
    ...projection,
    truncate: (count) => withUsage(projection.truncate(count), usage),
    describe: () => ({
      'source words in a component': Math.round(usage.weights[dimensions - 1] / dimensions),
      'source words in all': usage.features[dimensions - 1],
    }),
    save: () => ({ projection: projection.save(), ...usage }),
  };
}
