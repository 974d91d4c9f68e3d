import { type Executor, IsoglossError } from '@isogloss/core';
import { openCluster } from '@isogloss/pipeline';
import { Option } from 'commander';
import type { Invocation } from './invocation.js';
import type { FlagSet } from './options.js';
import { wholeNumber } from './parse-values.js';
import { closedOnSignal } from './signals.js';

const MOST_QUEUED = 10_000;

export interface ClusterFlags {
  readonly redis?: string;
  readonly sharedFolder?: string;
  readonly queued?: number;
}

// It has no parser, because commander would quote a value that one refused, password and all.
export const redisOption = (description: string): Option =>
  new Option('--redis <url>', `${description}, such as redis://localhost:6379`);

export const sharedFolderOption = (): Option =>
  new Option(
    '--shared-folder <folder>',
    'one that the caller and all workers see (default: ~/.cache/isogloss/cluster)',
  );

export const clusterFlags: FlagSet = (command) =>
  void command
    .optionsGroup('On workers (see `isogloss worker`):')
    .addOption(redisOption('send the work to the workers of this Redis'))
    .addOption(sharedFolderOption())
    .option(
      '--queued <n>',
      'jobs to keep under way (default: two for each thread of the workers, at least 8)',
      wholeNumber(1, MOST_QUEUED),
    );

/** Lends the work an executor on the workers, or none without --redis. */
export async function withCluster<Result>(
  { runtime }: Invocation,
  { redis, sharedFolder, queued }: ClusterFlags,
  work: (executor: Executor | undefined) => Promise<Result>,
): Promise<Result> {
  if (redis === undefined) {
    if ((sharedFolder ?? queued) === undefined) return work(undefined);
    throw new IsoglossError('usage', '--shared-folder and --queued are for workers.', {
      remedy: 'Add --redis.',
    });
  }
  const executor = await openCluster({ ...runtime, redis, folder: sharedFolder, concurrency: queued });
  return work(closedOnSignal(executor)).finally(() => executor.close());
}
