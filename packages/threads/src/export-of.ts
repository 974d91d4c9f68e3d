import { IsoglossError } from '@isogloss/core';

/** Where a worker finds a task, a job or a back end. */
export interface Address {
  readonly module: string;
  readonly name: string;
}

const loaded = new Map<string, Promise<Record<string, unknown>>>();

export async function exportOf<T>({ module, name }: Address): Promise<T> {
  // Node resolves the address again at every import(), which takes longer than a small task.
  const exports = loaded.get(module) ?? import(module);
  loaded.set(module, exports);
  const value = (await exports)[name];
  if (value === undefined) throw new IsoglossError('usage', `The module ${module} has no export "${name}".`);
  return value as T;
}
