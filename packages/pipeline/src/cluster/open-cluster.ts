import type { AnyPlugin, Context, Executor } from '@isogloss/core';
import { VERSION } from '../experiments/version.js';
import { importOptional } from '../runtime/optional.js';

// Written out, so that a program type-checks without the optional package.
export interface ClusterSettings {
  /** `redis://[user:password@]host[:port][/database]`, or `rediss://` for TLS. */
  readonly redis: string;
  /** A folder that the caller and all workers see. The default is private to this user on this machine. */
  readonly folder?: string;
  /** The third-party plugins that were loaded here. A worker with another version of one refuses the job. */
  readonly plugins?: readonly AnyPlugin[];
  /** Hears the notes. On a worker it also gives the memory and the back end. */
  readonly context?: Context;
}

export interface ClusterOptions extends ClusterSettings {
  /** How many jobs are kept under way. The default is twice what the workers can run at once, and at least 8. */
  readonly concurrency?: number;
  /** How long Redis may stay away before the jobs fail: 60 unless given. */
  readonly patienceSeconds?: number;
}

/** An executor whose jobs go to workers. It needs the package @isogloss/cluster. Close it when done. */
export async function openCluster(options: ClusterOptions): Promise<Executor> {
  const { createClusterExecutor } = await importOptional<typeof import('@isogloss/cluster')>(
    '@isogloss/cluster',
    'Running on workers',
  );
  const { context } = options;
  return createClusterExecutor({ ...options, version: VERSION, note: context?.note });
}
