import { type Executor, IsoglossError, type Job, parseOptions, type Stored, z } from '@isogloss/core';
import { parseAddress } from './address.js';
import { Dispatcher } from './dispatcher.js';
import type { ClusterSettings } from './settings.js';
import { openRunFolder, openSharedFolder } from './shared-folder.js';
import { Store } from './store.js';

const LEAST_CONCURRENCY = 8;

export interface ClusterExecutorOptions extends ClusterSettings {
  /** How many jobs are kept under way. The default is twice what the workers can run at once, and at least 8. */
  readonly concurrency?: number;
  /** How long Redis may stay away before the jobs fail: 60 unless given. */
  readonly patienceSeconds?: number;
}

const limitsSchema = z.object({
  concurrency: z.int().min(1).max(10_000).optional(),
  patienceSeconds: z.number().min(0).max(86_400).default(60),
});

/** Sends jobs, by name, to whichever workers serve the same Redis. It keeps the process alive until it is closed. */
export async function createClusterExecutor(options: ClusterExecutorOptions): Promise<Executor> {
  const { concurrency, patienceSeconds } = parseOptions(limitsSchema, options, 'cluster');
  const { version = '', note = () => {} } = options;
  const plugins = (options.plugins ?? []).map(({ kind, name, codeHash }) => ({ kind, name, codeHash }));
  const dispatcher = await Dispatcher.open(parseAddress(options.redis), patienceSeconds, note);
  const folder = await openSharedFolder(options.folder)
    .then(openRunFolder)
    .catch(async (error: unknown) => {
      await dispatcher.close();
      throw error;
    });
  const store = new Store(folder.path);
  let sent = 0;
  let isClosed = false;

  return {
    concurrency: concurrency ?? Math.max(LEAST_CONCURRENCY, 2 * ((await dispatcher.slots()) ?? 0)),
    async run<Input extends Stored, Output extends Stored>(
      { name }: Job<Input, Output>,
      value: Input,
    ): Promise<Output> {
      if (isClosed) throw new IsoglossError('usage', 'A job cannot run on an executor that has been closed.');
      const number = sent++;
      const input = await store.write(`${number}-input`, value);
      const reply = await dispatcher.send(name, { run: folder.name, number, input, version, plugins });
      await store.remove(`${number}-input`, input);
      if (!('output' in reply))
        throw new IsoglossError(reply.code, `On the worker ${reply.worker}: ${reply.message}`);
      const output = await store.read(`${number}-output`, reply.output);
      await store.remove(`${number}-output`, reply.output);
      return output as Output;
    },
    async close() {
      isClosed = true;
      await dispatcher.close();
      await folder.remove();
    },
  };
}
