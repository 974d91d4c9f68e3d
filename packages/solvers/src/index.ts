import type { AnyPlugin } from '@isogloss/core';
import { cca } from './cca/plugin.js';
import { kcca } from './kcca/plugin.js';
import { lsi } from './lsi.js';
import { opca } from './opca/plugin.js';
import { primalDual } from './primal-dual/plugin.js';

export type { SparseComponent, SparseWeights } from './primal-dual/components.js';
export { type SummaryOptions, summarize } from './primal-dual/summarize.js';
export { type LinearProjection, linearProjection, restoreLinearProjection } from './projection/linear.js';
export type { LinearMap, Subspace } from './projection/subspace.js';
export { cca, kcca, lsi, opca, primalDual };

export const solverPlugins: readonly AnyPlugin<'solver'>[] = [cca, opca, lsi, kcca, primalDual];
