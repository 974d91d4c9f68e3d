import { float64Schema, type Matrix, parseState, type View, z } from '@isogloss/core';
import { columnMeans, multiplyTransposed, rowNorms, subtractOuter } from '@isogloss/linalg';
import { defineKernel } from './define-kernel.js';
import type { KernelFunction } from './kernel-function.js';
import { mapEntries } from './map-entries.js';
import { remember } from './remember.js';

function squaredNorms(matrix: Matrix): Float64Array {
  return rowNorms(matrix).map((norm) => norm * norm);
}

const dotProduct: KernelFunction = {
  reads: 'matrix',
  gram: (a, b, context) => multiplyTransposed(a.matrix, b.matrix, context),
  diagonal: ({ matrix }) => squaredNorms(matrix),
};

export const linear = defineKernel({
  name: 'linear',
  description: 'The dot product ⟨x, y⟩',
  family: () => ({ open: () => dotProduct }),
});

export const polynomial = defineKernel({
  name: 'polynomial',
  description: '(⟨x, y⟩ + offset) to the power of the degree',
  options: {
    degree: z.int().min(1).max(10).default(2).describe('The most features in one product'),
    offset: z.number().min(0).default(1).describe('How much the lower degrees weigh'),
  },
  family({ degree, offset }) {
    const ofDot = (dot: number): number => (dot + offset) ** degree;
    return {
      open: () => ({
        reads: 'matrix',
        gram: (a, b, context) => mapEntries(dotProduct.gram(a, b, context), ofDot),
        diagonal: (view, context) => dotProduct.diagonal(view, context).map(ofDot),
      }),
    };
  },
});

const gaussianSchema = z.object({ gamma: z.number(), origin: float64Schema.optional() });

export const gaussian = defineKernel({
  name: 'gaussian',
  description: 'exp(−γ‖x − y‖²)',
  options: {
    gamma: z
      .union([z.number().positive(), z.literal('auto')])
      .default('auto')
      .describe('γ; "auto" is one over the mean squared distance between training items'),
  },
  family: ({ gamma }) => ({
    learn: ({ matrix }) => ({
      gamma: gamma === 'auto' ? 1 / (meanSquaredDistance(matrix) || 1) : gamma,
      origin: matrix.kind === 'dense' ? columnMeans(matrix) : undefined,
    }),
    open: (learnt) => gaussianFunction(parseState(gaussianSchema, learnt)),
  }),
});

/** E‖x − y‖² = 2(E‖x‖² − ‖Ex‖²) */
function meanSquaredDistance(matrix: Matrix): number {
  const meanSquare = squaredNorms(matrix).reduce((sum, square) => sum + square / matrix.rows, 0);
  return 2 * Math.max(0, meanSquare - columnMeans(matrix).reduce((sum, mean) => sum + mean * mean, 0));
}

function gaussianFunction({ gamma, origin }: z.output<typeof gaussianSchema>): KernelFunction {
  // Distances come from dot products, which lose their digits far from the origin.
  const pointsOf = remember(({ matrix }: View) => {
    const points = origin ? subtractOuter(matrix, new Float64Array(matrix.rows).fill(1), origin) : matrix;
    return { points, squares: squaredNorms(points) };
  });
  return {
    reads: 'matrix',
    gram(a, b, context) {
      const [x, y] = [pointsOf(a), pointsOf(b)];
      return mapEntries(multiplyTransposed(x.points, y.points, context), (dot, i, j) =>
        Math.exp(-gamma * Math.max(0, x.squares[i] + y.squares[j] - 2 * dot)),
      );
    },
    diagonal: ({ matrix }) => new Float64Array(matrix.rows).fill(1),
  };
}
