import { hostname } from 'node:os';
import { join } from 'node:path';
import {
  type Executor,
  IsoglossError,
  isIsoglossError,
  type Job,
  messageOf,
  parseOptions,
  type Stored,
  z,
} from '@isogloss/core';
import { Worker } from 'bullmq';
import { type Address, parseAddress, reasonOf } from './address.js';
import { connect } from './connect.js';
import { type Order, orderSchema, type Reply, workerName } from './protocol.js';
import type { ClusterSettings } from './settings.js';
import { openSharedFolder } from './shared-folder.js';
import { Store } from './store.js';

/** A job that has outlived this many workers is probably what kills them. */
const MOST_HANDOVERS = 3;
const REPEAT_MILLISECONDS = 60_000;

export interface ServeOptions extends ClusterSettings {
  /** The only jobs that it will run. An order names one, and never a module to import. */
  readonly jobs: readonly Job<never, Stored>[];
  /** Runs them, and stays open. Long synchronous jobs need other threads: this one must renew their leases. */
  readonly executor: Executor;
  /** How long a worker may be silent before another takes over its jobs: 30 unless given. */
  readonly leaseSeconds?: number;
}

export interface JobServer {
  /** Takes no more jobs, and resolves when those under way are done. */
  close(): Promise<void>;
}

const limitsSchema = z.object({ leaseSeconds: z.number().min(1).max(86_400).default(30) });

/** Works through the queue until it is closed. It waits for as long as it takes if Redis goes away. */
export async function serveJobs(options: ServeOptions): Promise<JobServer> {
  const lease = Math.round(1000 * parseOptions(limitsSchema, options, 'worker').leaseSeconds);
  const { executor, note = () => {} } = options;
  const address = parseAddress(options.redis);
  const shared = await openSharedFolder(options.folder);
  const client = await connect(address, { maxRetriesPerRequest: null });
  const name = `${hostname()}:${process.pid}`;
  let lastStore: Store | undefined;

  async function answer(jobName: string, data: unknown): Promise<Reply> {
    try {
      const { job, order } = accept(jobName, data, options);
      const folder = join(shared, order.run);
      const store = lastStore?.folder === folder ? lastStore : new Store(folder);
      lastStore = store;
      note(`Started ${job.name} ${order.number}.`);
      const output = await executor.run(
        job,
        (await store.read(`${order.number}-input`, order.input)) as never,
      );
      return { output: await store.write(`${order.number}-output`, output) };
    } catch (error) {
      note(`A job failed: ${messageOf(error)}`);
      return {
        worker: name,
        message: messageOf(error),
        code: isIsoglossError(error) ? error.code : 'system',
      };
    }
  }

  const worker = new Worker<unknown, Reply>(address.queue, (job) => answer(job.name, job.data), {
    connection: client,
    name: workerName(executor.concurrency),
    concurrency: executor.concurrency,
    lockDuration: lease,
    stalledInterval: Math.round(lease / 2),
    maxStalledCount: MOST_HANDOVERS,
    runRetryDelay: 1000,
  });
  let isConnected = true;
  const noteFault = faultNoter(address, note);
  // A lost connection has a note of its own, unless it is the server that turns the worker away.
  const onError = (error: Error): void => {
    if (error.name === 'ReplyError' || (isConnected && !isConnectionFault(error))) noteFault(error);
  };
  worker.on('error', onError);
  client.on('error', onError);
  await worker.waitUntilReady().catch(async (error: unknown) => {
    await worker.close(true).catch(() => {});
    client.disconnect();
    throw new IsoglossError(
      'system',
      `Redis at ${address.shown} cannot be used: ${reasonOf(error, address)}.`,
    );
  });
  client.on('reconnecting', () => {
    if (isConnected) note(`The connection to Redis at ${address.shown} is lost. Waiting for it.`);
    isConnected = false;
  });
  client.on('ready', () => {
    isConnected = true;
    note(`Redis at ${address.shown} is back.`);
  });
  note(
    `The worker ${name} takes jobs from ${address.shown}, ${executor.concurrency} at a time, through ${shared}.`,
  );

  return {
    async close() {
      // With Redis away, there is nobody to report the jobs under way to.
      await worker.close(!isConnected);
      client.disconnect();
    },
  };
}

/** The queue tries again every second, so the same fault is told only once in a while. */
function faultNoter(address: Address, note: (message: string) => void): (error: Error) => void {
  const told = new Set<string>();
  return (error) => {
    const reason = reasonOf(error, address);
    if (told.has(reason)) return;
    told.add(reason);
    setTimeout(() => told.delete(reason), REPEAT_MILLISECONDS).unref();
    note(`Redis at ${address.shown} gave an error: ${reason}. The worker keeps trying.`);
  };
}

function isConnectionFault(error: Error): boolean {
  return 'syscall' in error || error.message === 'Connection is closed.';
}

function accept(
  name: string,
  data: unknown,
  { jobs, version = '', plugins = [] }: ServeOptions,
): { job: Job<never, Stored>; order: Order } {
  const remedy = 'Install the same build on every machine.';
  const order = orderSchema.safeParse(data).data;
  if (order === undefined)
    throw new IsoglossError('system', 'The order is not of a form that it knows.', { remedy });
  if (order.version !== version)
    throw new IsoglossError('system', `It runs version "${version}", and the caller "${order.version}".`, {
      remedy,
    });
  const job = jobs.find((known) => known.name === name);
  if (job === undefined) {
    throw new IsoglossError('usage', `There is no job named "${name}".`, {
      remedy: `It runs only: ${jobs.map((known) => known.name).join(', ')}.`,
    });
  }
  // A plugin that is missing may not be needed, and the job that needs it says so.
  for (const theirs of order.plugins) {
    const own = plugins.find((plugin) => plugin.kind === theirs.kind && plugin.name === theirs.name);
    if (own?.codeHash === undefined || (theirs.codeHash ?? own.codeHash) === own.codeHash) continue;
    throw new IsoglossError(
      'plugin',
      `It has another version of the ${own.kind} "${own.name}" than the caller.`,
      {
        remedy: 'Start it again with --plugin and the same module.',
      },
    );
  }
  return { job, order };
}
