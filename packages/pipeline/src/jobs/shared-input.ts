import type { Executor, Job, Stored } from '@isogloss/core';

/** The part of a job's input that many jobs have in common, such as a model. */
export type Sharing<Shared> = {
  /** A hash of `shared`, which is sent only after a worker has answered null for want of it. */
  readonly key: string;
  readonly shared?: Shared;
};

/** A worker may serve several runs in turn. */
const MOST_KEPT = 2;

/** On a worker: what was loaded from shared input, kept for the next job that names it. */
export class Keeper<Shared, Loaded> {
  readonly #kept = new Map<string, Promise<Loaded>>();

  /** Undefined if it is neither kept nor sent. The job must then answer null. */
  async get(
    { key, shared }: Sharing<Shared>,
    load: (shared: Shared) => Promise<Loaded>,
  ): Promise<Loaded | undefined> {
    if (shared !== undefined && !this.#kept.has(key)) {
      if (this.#kept.size === MOST_KEPT) this.forget([...this.#kept.keys()][0]);
      this.#kept.set(key, load(shared));
    }
    try {
      return await this.#kept.get(key);
    } catch (error) {
      this.forget(key);
      throw error;
    }
  }

  forget(key: string): void {
    this.#kept.delete(key);
  }
}

/** Runs a job without the shared input, and once more with it if the worker turns out to lack it. */
export async function runSharing<Shared extends Stored, Input extends Sharing<Shared>, Output extends Stored>(
  executor: Executor,
  job: Job<Input, Output | null>,
  input: NoInfer<Input>,
  shared: Shared,
): Promise<Output> {
  return (await executor.run(job, input)) ?? ((await executor.run(job, { ...input, shared })) as Output);
}
