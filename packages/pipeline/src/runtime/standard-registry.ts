import { classifierPlugins } from '@isogloss/classify';
import { checkPlugins } from '@isogloss/cleaning';
import type { AnyPlugin, Registry } from '@isogloss/core';
import { metricPlugins } from '@isogloss/evaluation';
import { formatPlugins } from '@isogloss/formats';
import { translatorPlugins } from '@isogloss/translate';
import { modelRegistry } from '../model/registry.js';

/** Every built-in plugin. Add your own with `standardRegistry.with([plugin])`. */
export const standardRegistry: Registry = modelRegistry.with([
  ...formatPlugins,
  ...metricPlugins,
  ...classifierPlugins,
  ...translatorPlugins,
  ...checkPlugins,
]);

/** What a registry adds to the built-in plugins, and so what another thread or machine has to be given. */
export function thirdPartyPlugins(registry: Registry): AnyPlugin[] {
  return registry.plugins.filter((plugin) => !standardRegistry.plugins.includes(plugin));
}
