import type { ResolveHook } from 'node:module';

/** Resolves `@isogloss/*` as usual and, failing that, to the copy that is running. */
export const resolve: ResolveHook = async (specifier, context, nextResolve) => {
  const name = /^@isogloss\/([\w-]+)/.exec(specifier)?.[1];
  if (name === undefined) return nextResolve(specifier, context);
  // From inside a sibling's folder, Node finds that package by its own name, or else in a node_modules above.
  const parentURL = new URL(`../../../${name}/package.json`, import.meta.url).href;
  try {
    return await nextResolve(specifier, context);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND') throw error;
    try {
      return await nextResolve(specifier, { ...context, parentURL });
    } catch {
      throw error;
    }
  }
};
