import {
  type AnyPlugin,
  type Context,
  defaultContext,
  type Executor,
  IsoglossError,
  type Job,
  localExecutor,
  messageOf,
  type Stored,
} from '@isogloss/core';
import type { Piscina } from 'piscina';
import { resolveThreads, WORKER_MARK, withinBudget } from '../budget.js';
import { fromFailure, workerStopped } from '../failure.js';
import { referenceTo } from '../plugins/reference.js';
import type { JobOrder, JobReport } from './run-job.js';

/** A whole context may be spread into these. Jobs share its `memory` equally, and its `note` hears from each as it ends. */
export interface ThreadExecutorOptions
  extends Partial<Pick<Context, 'seed' | 'memory' | 'backend' | 'note'>> {
  /** How many jobs run at once; as many as there are cores unless given. */
  readonly threads?: number;
  /** The third-party plugins that jobs may use. */
  readonly plugins?: readonly AnyPlugin[];
}

type Pool = Piscina<JobOrder, JobReport>;

/**
 * Runs each job on a thread of its own, with a serial team. A plugin or back end that a worker cannot
 * load, for want of a module address, keeps the jobs on the calling thread.
 */
export function createThreadExecutor(options: ThreadExecutorOptions = {}): Executor {
  const {
    plugins = [],
    backend,
    seed = defaultContext.seed,
    memory = defaultContext.memory,
    note = defaultContext.note,
  } = options;
  const threads = resolveThreads(options.threads);
  const references = plugins.flatMap((plugin) => referenceTo(plugin) ?? []);
  if (references.length < plugins.length || (backend !== undefined && backend.factory === undefined))
    return localExecutor({ context: { ...defaultContext, seed, memory, backend, note }, plugins });

  const host = { plugins: references, seed, memory: memory / threads, backend: backend?.factory };
  let pool: Promise<Pool> | undefined;
  let isClosed = false;

  async function send(order: JobOrder): Promise<JobReport> {
    if (isClosed) throw new IsoglossError('usage', 'A job cannot run on an executor that has been closed.');
    pool ??= startPool(threads);
    return (await pool).run(order).catch((error: unknown) => {
      throw workerStopped(messageOf(error));
    });
  }

  return {
    concurrency: threads,
    async run<Input extends Stored, Output extends Stored>(
      { module, name }: Job<Input, Output>,
      input: Input,
    ): Promise<Output> {
      const order = { ...host, job: { module, name }, input };
      const { output, failure, notes } = await withinBudget(threads, () => send(order));
      for (const message of notes) note(message);
      if (failure !== undefined) throw fromFailure(failure);
      return output as Output;
    },
    async close() {
      isClosed = true;
      await (await pool)?.destroy();
    },
  };
}

async function startPool(threads: number): Promise<Pool> {
  const { Piscina } = await import('piscina');
  const pool: Pool = new Piscina({
    filename: new URL('./run-job.js', import.meta.url).href,
    minThreads: threads,
    maxThreads: threads,
    workerData: WORKER_MARK,
    // An idle thread must run its timers, to let go of the last job's memory.
    atomics: 'disabled',
  });
  // A thread that dies between jobs is replaced, and has lost nothing.
  pool.on('error', (error) => process.emitWarning(error));
  return pool;
}
