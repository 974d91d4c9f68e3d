import type { AnyPlugin } from '@isogloss/core';
import { cca } from './cca/plugin.js';
import { lsi } from './lsi.js';
import { opca } from './opca/plugin.js';

export { type LinearProjection, linearProjection, restoreLinearProjection } from './projection/linear.js';
export type { LinearMap, Subspace } from './projection/subspace.js';
export { cca, lsi, opca };

export const solverPlugins: readonly AnyPlugin<'solver'>[] = [cca, opca, lsi];
