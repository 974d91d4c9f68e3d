import { register } from 'node:module';

const imported = new Set<string>();

/**
 * Imports a third-party module, which may import `@isogloss/*` even from a folder with no node_modules.
 * Node keeps a module for good, so load an edited file under a new `?query`.
 */
export function importPluginModule(url: string | URL): Promise<Record<string, unknown>> {
  // Hooks cost a thread and slow every later import, so only users of third-party plugins get them.
  if (imported.size === 0) register('./resolve-hook.js', import.meta.url);
  imported.add(String(url));
  return import(String(url));
}

export function wasImportedAsPlugin(url: string): boolean {
  return imported.has(url);
}
