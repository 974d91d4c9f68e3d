import type { Context, Registry } from '@isogloss/core';

/** What a model runs with. */
export interface RunOptions {
  /** The plugins that methods and models may name. The default holds the built-in ones. */
  readonly registry?: Registry;
  /** Threads, seed, notes and progress. `openRuntime` makes one. */
  readonly context?: Context;
}
