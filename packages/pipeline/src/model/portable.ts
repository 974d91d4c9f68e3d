import type { Registry, ResolvedChoice } from '@isogloss/core';
import { signalPlugins, vectors } from '@isogloss/signals';
import { modelRegistry } from './registry.js';

/**
 * Whether a worker, which has the built-in plugins and no back end, can do a signal's work to the same bits.
 * `subspace` and `vectors` are dense products, which the team and the back end share out better.
 */
export function isPortable({ name, measure }: ResolvedChoice, registry: Registry): boolean {
  const plugin = registry.get('signal', name);
  return (
    signalPlugins.includes(plugin) &&
    plugin !== vectors &&
    measure === undefined &&
    registry.list('weighting').every((weighting) => modelRegistry.plugins.includes(weighting))
  );
}
