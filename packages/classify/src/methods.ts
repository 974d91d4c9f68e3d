import { type Choice, definePlugin, z } from '@isogloss/core';
import { createClassifier, type Recipe } from './classifier.js';
import type { Scheme } from './machines/schemes.js';
import {
  couplingOptions,
  fromOption,
  kernelOptions,
  machineOptions,
  rankOption,
  solverOption,
} from './options.js';

// The first five are the columns of the table in Shawe-Taylor, "Correlation for multilingual analysis" (2006).

export const svm = definePlugin('classifier', {
  name: 'svm',
  description: 'An SVM for each view',
  options: { ...machineOptions, ...kernelOptions },
  create: (options, registry) => createClassifier(recipe({ kind: 'coupled' }, options), registry),
});

export const concatSvm = definePlugin('classifier', {
  name: 'concat-svm',
  description: 'One SVM on the features of both views',
  options: {
    ...machineOptions,
    ...kernelOptions,
    sides: machineOptions.sides.default('equal').describe('As for svm'),
  },
  create: (options, registry) => createClassifier(recipe({ kind: 'concatenated' }, options), registry),
});

export const kccaSvm = definePlugin('classifier', {
  name: 'kcca-svm',
  description: "An SVM on one view's kernel CCA coordinates, which serves the other view unchanged",
  options: { ...machineOptions, from: fromOption, solver: solverOption },
  create: ({ from, solver, ...options }, registry) =>
    createClassifier(
      {
        ...recipe({ kind: 'same-weights', from }, options),
        solver,
        blocks: [{ on: 'coordinates', share: 1 }],
      },
      registry,
    ),
});

/**
 * pSVM. A document is projected to the point of the trained view that is as like each training item as
 * the document is like that item's mate. The SVM there, Σ αᵢyᵢκₐ(xᵢ, ·), then reads Σ αᵢyᵢκᵦ(xᵢ, x).
 */
export const projectedSvm = definePlugin('classifier', {
  name: 'projected-svm',
  description: "An SVM on one view, carried to the other through its support vectors' mates",
  options: { ...machineOptions, ...kernelOptions, from: fromOption },
  create: ({ from, ...options }, registry) =>
    createClassifier(recipe({ kind: 'same-coefficients', from }, options), registry),
});

export const svm2k = definePlugin('classifier', {
  name: 'svm-2k',
  description: 'An SVM for each view, trained together so that they agree on every pair',
  options: {
    ...machineOptions,
    ...kernelOptions,
    ...couplingOptions([0.1, 0.01, 1], [0.5, 0.1]),
    draws: z.int().min(0).max(1000).default(8).describe('Draws of random signs for the Rademacher estimate'),
  },
  create: ({ draws, ...options }, registry) =>
    createClassifier({ ...recipe({ kind: 'coupled' }, options), draws }, registry),
});

export const semantic = definePlugin('classifier', {
  name: 'semantic',
  description: "SVMs on each view's own features plus a Gaussian kernel on the space that the views share",
  options: {
    ...machineOptions,
    ...couplingOptions([0], [0.5]),
    solver: solverOption,
    kernel: kernelOptions.kernel
      .unwrap()
      .default({ name: 'gaussian', gamma: 1 })
      .describe('On the shared space'),
    rank: rankOption(1500),
    share: z.number().min(0).max(1).default(0.4).describe("The shared space's part of the sum of kernels"),
    selfLabel: z
      .boolean()
      .default(true)
      .describe('Label the unlabelled pairs from both views, and train again'),
  },
  create: ({ solver, share, selfLabel, ...options }, registry) =>
    createClassifier(
      {
        ...recipe({ kind: 'coupled' }, options),
        solver,
        selfLabel,
        blocks: [
          { on: 'view', share: 1 - share },
          { on: 'coordinates', kernel: options.kernel, share },
        ],
      },
      registry,
    ),
});

interface Options extends Pick<Recipe, 'sides' | 'refit' | 'tolerance'> {
  readonly kernel?: Choice;
  readonly rank?: number;
  readonly c: number | number[];
  readonly d?: number | number[];
  readonly epsilon?: number | number[];
}

/** A scheme on the views' own features. */
function recipe(scheme: Scheme, { kernel, c, d = 0, epsilon = 0, ...rest }: Options): Recipe {
  return {
    ...rest,
    scheme,
    blocks: [{ on: 'view', kernel, share: 1 }],
    grid: { c: [c].flat(), d: [d].flat(), epsilon: [epsilon].flat() },
    selfLabel: false,
    draws: 0,
  };
}
