import type { AnyPlugin, Configured, Context, Registry, State, Stored } from '@isogloss/core';
import { corpusPlugins } from '@isogloss/corpus';
import { kernelPlugins } from '@isogloss/kernels';
import { measurePlugins } from '@isogloss/measures';
import { selectionPlugins } from '@isogloss/selection';
import { solverPlugins } from '@isogloss/solvers';

const BUILT_IN = new Set<AnyPlugin>(
  [corpusPlugins, kernelPlugins, measurePlugins, selectionPlugins, solverPlugins].flat(),
);

const KINDS = new Set([...BUILT_IN].map(({ kind }) => kind));

export function isBuiltIn(plugin: AnyPlugin): boolean {
  return BUILT_IN.has(plugin);
}

export interface Stage {
  readonly name: string;
  /** The plugins that do the work. */
  readonly plugins: readonly Configured<AnyPlugin>[];
  readonly data: State;
}

/** Runs a stage through the cache, under a key of its data and of its plugins' options and code. */
export function staged<T extends Stored>(
  { name, plugins, data }: Stage,
  registry: Registry,
  context: Context,
  compute: () => T,
): T {
  const choices = plugins.map(({ plugin, options }) => ({ name: plugin.name, options }));
  // Options name further plugins, such as a matcher or a kernel. A name alone may count one too many.
  const settings = JSON.stringify(choices);
  const involved = registry.plugins.filter((plugin) => settings.includes(JSON.stringify(plugin.name)));
  const foreign = involved.filter((plugin) => KINDS.has(plugin.kind) && !isBuiltIn(plugin));
  // Nothing identifies the code of a plugin that was defined on the spot.
  if (foreign.some(({ codeHash }) => codeHash === undefined)) return compute();
  const code = foreign.map(({ kind, name, codeHash }) => `${kind} ${name} ${codeHash}`).sort();
  return context.cache.stage(name, { choices, code, data }, compute);
}
