import { createThreadExecutor } from '@isogloss/threads';
import { alignGroupJob } from '../crawl/group-job.js';
import { experimentCell } from '../experiments/cell-job.js';
import { VERSION } from '../experiments/version.js';
import { sourceBlockJob, targetBlockJob } from '../model/block-jobs.js';
import { importOptional } from '../runtime/optional.js';
import { withDefaults } from '../runtime/runtime.js';
import type { ClusterSettings } from './open-cluster.js';

/** All that a worker will run, whatever the queue asks for. */
const JOBS = [experimentCell, alignGroupJob, targetBlockJob, sourceBlockJob];

export interface WorkerOptions extends ClusterSettings {
  /** How long a worker may be silent before another takes over its jobs: 30 unless given. */
  readonly leaseSeconds?: number;
}

export interface RunningWorker {
  /** Takes no more jobs, and resolves when those under way are done. */
  close(): Promise<void>;
}

/** Runs cells, groups and blocks from the queue, one on each of the context's threads, until it is closed. */
export async function startWorker(options: WorkerOptions): Promise<RunningWorker> {
  const { serveJobs } = await importOptional<typeof import('@isogloss/cluster')>(
    '@isogloss/cluster',
    'A worker',
  );
  const { context } = withDefaults(options);
  const executor = createThreadExecutor({ ...context, threads: context.team.size, plugins: options.plugins });
  const worker = await serveJobs({
    ...options,
    jobs: JOBS,
    executor,
    version: VERSION,
    note: context.note,
  }).catch(async (error: unknown) => {
    await executor.close();
    throw error;
  });
  return { close: () => worker.close().finally(() => executor.close()) };
}
