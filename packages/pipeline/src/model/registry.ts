import { createRegistry, type Registry } from '@isogloss/core';
import { corpusPlugins } from '@isogloss/corpus';
import { kernelPlugins } from '@isogloss/kernels';
import { measurePlugins } from '@isogloss/measures';
import { selectionPlugins } from '@isogloss/selection';
import { signalPlugins } from '@isogloss/signals';
import { solverPlugins } from '@isogloss/solvers';
import { subspaceSignal } from './subspace/index.js';

/** The built-in plugins that a model can name. None of them needs anything of Node's. */
export const modelRegistry: Registry = createRegistry([
  ...corpusPlugins,
  ...measurePlugins,
  ...selectionPlugins,
  ...kernelPlugins,
  ...solverPlugins,
  ...signalPlugins,
  subspaceSignal,
]);
