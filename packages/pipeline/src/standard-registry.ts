import { classifierPlugins } from '@isogloss/classify';
import type { Registry } from '@isogloss/core';
import { metricPlugins } from '@isogloss/evaluation';
import { formatPlugins } from '@isogloss/formats';
import { translatorPlugins } from '@isogloss/translate';
import { modelRegistry } from './model-registry.js';

/** Every built-in plugin. Add your own with `standardRegistry.with([plugin])`. */
export const standardRegistry: Registry = modelRegistry.with([
  ...formatPlugins,
  ...metricPlugins,
  ...classifierPlugins,
  ...translatorPlugins,
]);
