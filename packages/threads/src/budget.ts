import { existsSync } from 'node:fs';
import { workerData } from 'node:worker_threads';
import { IsoglossError } from '@isogloss/core';
import { machineLimits } from './limits.js';

// `threads` is a limit for the whole process, not for one team or executor. Teams share their workers,
// a running job counts against every team and executor, and a worker of ours starts no more.

/** Goes into the `workerData` of every thread that this package starts. */
export const WORKER_MARK = { isIsoglossWorker: true } as const;

const MAX_THREADS = 256;
/** A thread reserves 0.6 GiB, in a team and again in an executor, and V8 aborts the process if it cannot. */
const ADDRESS_SPACE_PER_THREAD = 3 * 2 ** 30;

let runningJobs = 0;
let waiting: (() => void)[] = [];

export function resolveThreads(threads: number = Math.min(machineLimits().cores, MAX_THREADS)): number {
  if (!(Number.isInteger(threads) && threads >= 1 && threads <= MAX_THREADS))
    throw new IsoglossError('usage', `The number of threads cannot be ${threads}.`, {
      remedy: `Give a whole number from 1 to ${MAX_THREADS}.`,
    });
  if (workerData?.isIsoglossWorker === true || isBundled()) return 1;
  return Math.max(1, Math.min(threads, Math.floor(machineLimits().addressSpace / ADDRESS_SPACE_PER_THREAD)));
}

/** A bundler has joined this package into one file with others, so there is no module for a worker to load. */
function isBundled(): boolean {
  return !import.meta.url?.startsWith('file:') || !existsSync(new URL('./team/worker.js', import.meta.url));
}

/** How many of `threads` no job is using. */
export function freeThreads(threads: number): number {
  return Math.max(0, threads - runningJobs);
}

/** Runs a job as soon as fewer than `threads` are running. */
export async function withinBudget<T>(threads: number, run: () => Promise<T>): Promise<T> {
  while (freeThreads(threads) === 0) await new Promise<void>((resume) => waiting.push(resume));
  runningJobs++;
  try {
    return await run();
  } finally {
    runningJobs--;
    for (const resume of waiting) resume();
    waiting = [];
  }
}
