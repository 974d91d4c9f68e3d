import { IsoglossError } from '@isogloss/core';

/** Imports a package that only some users install. `feature` starts the sentence that asks for it. */
export async function importOptional<Module>(name: string, feature: string): Promise<Module> {
  try {
    return await import(name);
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND') throw cause;
    throw new IsoglossError('system', `${feature} needs the package ${name}.`, {
      remedy: 'Install its tarball beside Isogloss: see "Optional packages" in docs/installing.md.',
      cause,
    });
  }
}
