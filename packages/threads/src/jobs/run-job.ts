import { type Backend, defaultContext, type Job, type Stored } from '@isogloss/core';
import { collectSoon } from '../collect-soon.js';
import { type Address, exportOf } from '../export-of.js';
import { type Failure, toFailure } from '../failure.js';
import { loadPlugin, type PluginReference } from '../plugins/reference.js';

export interface JobOrder {
  readonly job: Address;
  readonly input: Stored;
  readonly plugins: readonly PluginReference[];
  readonly seed: number;
  readonly memory: number;
  readonly backend?: Address;
}

export interface JobReport {
  readonly output?: Stored;
  readonly failure?: Failure;
  readonly notes: readonly string[];
}

type BackendFactory = (options: { readonly threads: number }) => Backend | Promise<Backend>;

/** The entry of a pool's thread. */
export default async function runJob(order: JobOrder): Promise<JobReport> {
  const { seed, memory } = order;
  const notes: string[] = [];
  try {
    const job = await exportOf<Job<Stored, Stored>>(order.job);
    const plugins = await Promise.all(order.plugins.map(loadPlugin));
    const backend = order.backend && (await (await exportOf<BackendFactory>(order.backend))({ threads: 1 }));
    const context = {
      ...defaultContext,
      seed,
      memory,
      backend,
      note: (message: string) => notes.push(message),
    };
    return { output: await job.run(order.input, { context, plugins }), notes };
  } catch (error) {
    return { failure: toFailure(error), notes };
  } finally {
    collectSoon();
  }
}
