import { type AnyPlugin, IsoglossError, type Kind, pluginsIn } from '@isogloss/core';
import { importPluginModule, wasImportedAsPlugin } from './import-plugin-module.js';

/** What a worker needs to load a plugin for itself. */
export interface PluginReference {
  readonly kind: Kind;
  readonly name: string;
  readonly module: string;
  readonly codeHash?: string;
  readonly isThirdParty: boolean;
}

/** Undefined for a plugin that has no module address. */
export function referenceTo({ kind, name, module, codeHash }: AnyPlugin): PluginReference | undefined {
  if (module === undefined) return undefined;
  return { kind, name, module, codeHash, isThirdParty: wasImportedAsPlugin(module) };
}

export async function loadPlugin(reference: PluginReference): Promise<AnyPlugin> {
  const { kind, name, module, codeHash, isThirdParty } = reference;
  const exports = await (isThirdParty ? importPluginModule(module) : import(module));
  const plugin = pluginsIn(exports).find((found) => found.kind === kind && found.name === name);
  if (plugin === undefined)
    throw new IsoglossError('plugin', `The module ${module} exports no ${kind} named "${name}".`);
  return { ...plugin, module, codeHash };
}
