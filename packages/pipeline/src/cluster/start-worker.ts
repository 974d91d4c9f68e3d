import { createThreadExecutor } from '@isogloss/threads';
import { packBlockJob, sourceBlockJob, targetBlockJob } from '../align/candidates/block-jobs.js';
import { experimentCell } from '../experiments/cell-job.js';
import { alignGroupJob } from '../groups/group-job.js';
import { checkKeys, type Keys } from '../inputs/option-keys.js';
import { buildId } from '../jobs/version.js';
import { importOptional } from '../runtime/optional.js';
import { withDefaults } from '../runtime/runtime.js';
import { thirdPartyPlugins } from '../runtime/standard-registry.js';
import { judgeJob } from '../tasks/cleaning/judge-job.js';
import { CLUSTER_KEYS, type ClusterSettings } from './open-cluster.js';

/** All that a worker will run, whatever the queue asks for. */
const JOBS = [experimentCell, alignGroupJob, packBlockJob, targetBlockJob, sourceBlockJob, judgeJob];

export interface WorkerOptions extends ClusterSettings {
  /** How long a worker may be silent before another takes over its jobs: 30 unless given. */
  readonly leaseSeconds?: number;
}

const KEYS: Keys<WorkerOptions> = { ...CLUSTER_KEYS, leaseSeconds: true };

export interface RunningWorker {
  /** Takes no more jobs, and resolves when those under way are done. */
  close(): Promise<void>;
}

/** Runs cells, groups and blocks from the queue, one on each of the context's threads, until it is closed. */
export async function startWorker(options: WorkerOptions): Promise<RunningWorker> {
  checkKeys('startWorker', options, KEYS);
  const { serveJobs } = await importOptional<typeof import('@isogloss/cluster')>(
    '@isogloss/cluster',
    'A worker',
  );
  const { registry, context } = withDefaults(options);
  const plugins = thirdPartyPlugins(registry);
  const executor = createThreadExecutor({ ...context, threads: context.team.size, plugins });
  const worker = await serveJobs({
    ...options,
    plugins,
    jobs: JOBS,
    executor,
    version: buildId(),
    note: context.note,
  }).catch(async (error: unknown) => {
    await executor.close();
    throw error;
  });
  return { close: () => worker.close().finally(() => executor.close()) };
}
