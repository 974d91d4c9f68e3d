import { getHeapStatistics } from 'node:v8';
import { IsoglossError } from '@isogloss/core';
import { collectNow } from './collect-soon.js';

const MIB = 2 ** 20;
/** V8's limit includes three semi-spaces, in which nothing stays. */
const YOUNG_GENERATION = 3 * 16 * MIB;
/** Past this share, V8 gives up once it spends most of its time collecting. */
const NEARLY_FULL = 0.8;

/** Throws if this thread's heap, with `bytes` more in it, would be so full that V8 might abort the process. */
export function ensureHeap(bytes = 0): void {
  const limit = getHeapStatistics().heap_size_limit - YOUNG_GENERATION;
  const needed = (): number => (getHeapStatistics().used_heap_size + bytes) / NEARLY_FULL;
  if (needed() <= limit) return;
  collectNow();
  if (needed() <= limit) return;
  const advised = 1024 * Math.ceil((2 * needed()) / MIB / 1024);
  throw new IsoglossError(
    'limit',
    `The job needs more memory than Node's heap limit of ${Math.round(limit / MIB)} MiB.`,
    {
      remedy: `Split the job, or raise the limit: NODE_OPTIONS=--max-old-space-size=${advised}`,
    },
  );
}
