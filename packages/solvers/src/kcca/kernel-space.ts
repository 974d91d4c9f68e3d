import {
  type Choice,
  type Context,
  choiceSchema,
  type DenseMatrix,
  ensureMemory,
  type FittedKernel,
  IsoglossError,
  type Registry,
  stateSchema,
  type View,
  viewSchema,
  z,
} from '@isogloss/core';
import { multiplyVector, solveTriangular } from '@isogloss/linalg';
import type { LinearMap } from '../projection/subspace.js';

export const rankOption = z
  .int()
  .min(1)
  .default(1500)
  .describe("The most columns in a kernel's incomplete Cholesky factor. Memory is pairs × rank.");

export const savedSpaceSchema = z.object({ choice: choiceSchema, state: stateSchema, pivots: viewSchema });
export type SavedSpace = z.output<typeof savedSpaceSchema>;

/** Describes an item by its kernel values against the pivots. */
export interface KernelSpace {
  valuesOf(view: View, context: Context): DenseMatrix;
  readonly saved: SavedSpace;
}

export interface FactoredSpace {
  readonly space: KernelSpace;
  /** R, with K ≈ RRᵀ. */
  readonly features: DenseMatrix;
  /** A map of R's columns as a map of kernel values, so that a new item needs no triangular solve. */
  overValues(map: LinearMap): LinearMap;
}

export function factorSpace(
  choice: Choice,
  view: View,
  rank: number,
  registry: Registry,
  context: Context,
): FactoredSpace {
  const { rows } = view.matrix;
  // Two views, each held in panels and then whole.
  ensureMemory(16 * rows * Math.min(rows, rank), 'The kernel factors', "Lower the solver's rank.", context);
  const kernel = registry.create('kernel', choice).fit(view, context);
  const { features, pivots, triangle } = kernel.factor(view, { rank }, context);
  if (features.columns === 0) {
    throw new IsoglossError('input', 'The kernel is zero on every item of a view.', {
      remedy: 'Give items that are not empty.',
    });
  }
  return {
    space: spaceOf(kernel, { choice: registry.resolve('kernel', choice), state: kernel.save(), pivots }),
    features,
    overValues: ({ basis, mean }) => ({
      basis: solveTriangular(triangle, basis, { transpose: true }, context),
      mean: mean && Float32Array.from(multiplyVector(triangle, mean)),
    }),
  };
}

export function restoreSpace(saved: SavedSpace, registry: Registry): KernelSpace {
  return spaceOf(registry.create('kernel', saved.choice).restore(saved.state), saved);
}

function spaceOf(kernel: FittedKernel, saved: SavedSpace): KernelSpace {
  return { valuesOf: (view, context) => kernel.gram(view, saved.pivots, context), saved };
}
