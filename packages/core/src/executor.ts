import type { Context } from './context.js';
import type { AnyPlugin } from './plugin.js';
import type { Stored } from './stored.js';

/** What the place that runs a job lends to it. */
export interface JobHost {
  readonly context: Context;
  /** The third-party plugins that were loaded there. */
  readonly plugins: readonly AnyPlugin[];
}

/** A large, self-contained piece of work, such as an experiment's cell. It may safely run twice. */
export interface Job<Input extends Stored, Output extends Stored> {
  /** A worker thread imports the module at this address, `import.meta.url`, and takes the export `name`. */
  readonly module: string;
  readonly name: string;
  run(input: Input, host: JobHost): Output | Promise<Output>;
}

/** Runs jobs here, on worker threads or on other machines. */
export interface Executor {
  /** How many jobs a caller should keep under way. */
  readonly concurrency: number;
  run<Input extends Stored, Output extends Stored>(job: Job<Input, Output>, input: Input): Promise<Output>;
  close(): Promise<void>;
}

/** Runs one job at a time on the calling thread, with the host's whole team. */
export function localExecutor(host: JobHost): Executor {
  return { concurrency: 1, run: async (job, input) => job.run(input, host), close: async () => {} };
}
