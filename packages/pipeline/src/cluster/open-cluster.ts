import type { Context, Executor, Registry } from '@isogloss/core';
import { checkKeys, type Keys, RUN_KEYS } from '../inputs/option-keys.js';
import { buildId } from '../jobs/version.js';
import { importOptional } from '../runtime/optional.js';
import { standardRegistry, thirdPartyPlugins } from '../runtime/standard-registry.js';

// Written out, so that a program type-checks without the optional package.
export interface ClusterSettings {
  /** `redis://[user:password@]host[:port][/database]`, or `rediss://` for TLS. */
  readonly redis: string;
  /** A folder that the caller and all workers see. The default is private to this user on this machine. */
  readonly folder?: string;
  /** A worker refuses a job if it has other code than the caller for one of the third-party plugins in it. */
  readonly registry?: Registry;
  /** Hears the notes. On a worker it also gives the memory and the back end. */
  readonly context?: Context;
}

export const CLUSTER_KEYS: Keys<ClusterSettings> = { redis: true, folder: true, ...RUN_KEYS };

export interface ClusterOptions extends ClusterSettings {
  /** How many jobs are kept under way. The default is twice what the workers can run at once, and at least 8. */
  readonly concurrency?: number;
  /** How long Redis may stay away before the jobs fail: 60 unless given. */
  readonly patienceSeconds?: number;
}

const KEYS: Keys<ClusterOptions> = { ...CLUSTER_KEYS, concurrency: true, patienceSeconds: true };

/** An executor whose jobs go to workers. It needs the package @isogloss/cluster. Close it when done. */
export async function openCluster(options: ClusterOptions): Promise<Executor> {
  checkKeys('openCluster', options, KEYS);
  const { createClusterExecutor } = await importOptional<typeof import('@isogloss/cluster')>(
    '@isogloss/cluster',
    'Running on workers',
  );
  const { registry = standardRegistry, context } = options;
  return createClusterExecutor({
    ...options,
    plugins: thirdPartyPlugins(registry),
    version: buildId(),
    note: context?.note,
  });
}
