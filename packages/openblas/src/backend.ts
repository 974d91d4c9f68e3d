import { availableParallelism } from 'node:os';
import { type Backend, IsoglossError } from '@isogloss/core';
import { openLibrary, usualLibrary } from './library.js';
import { routinesOf } from './routines.js';

/** After a call, OpenBLAS's threads spin for a while on cores that the team needs. A short call does not repay that. */
const LEAST_TO_SHARE = 1.5e8;

export interface OpenblasOptions {
  /** OpenBLAS's own threads; as many as there are cores unless given. */
  readonly threads?: number;
}

/**
 * Dense products and decompositions on the system's OpenBLAS, or on the library that the environment
 * variable ISOGLOSS_OPENBLAS names. Its rounding may vary with the thread count and the shape of a batch.
 */
export function openblasBackend({ threads = availableParallelism() }: OpenblasOptions = {}): Backend {
  if (!(Number.isInteger(threads) && threads >= 1))
    throw new IsoglossError('usage', `The number of threads cannot be ${threads}.`, {
      remedy: 'Give a whole number, 1 or more.',
    });
  const library = openLibrary(process.env.ISOGLOSS_OPENBLAS || usualLibrary());
  return {
    name: 'openblas',
    factory: { module: import.meta.url, name: 'openblasBackend' },
    ...routinesOf((multiplications) => {
      // The setting belongs to the process, where another back end may have changed it.
      library.setThreads(multiplications < LEAST_TO_SHARE ? 1 : threads);
      return library;
    }),
  };
}
