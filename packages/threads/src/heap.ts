import { getHeapStatistics } from 'node:v8';
import { heapExceeded } from '@isogloss/core';
import { collectNow } from './collect-soon.js';

/** V8's limit includes three semi-spaces, in which nothing stays. */
const SEMI_SPACE = 16 * 2 ** 20;
/** Past 80%, V8 gives up once it spends most of its time collecting. */
const NEARLY_FULL = 0.8;

/** The bytes that this thread's objects and strings may take. Typed arrays lie outside the heap. */
export function heapLimit(): number {
  return getHeapStatistics().heap_size_limit - 3 * SEMI_SPACE;
}

/** Stops the work with a message where V8 would soon abort the process. */
export function ensureHeapLeft(): void {
  if (!isNearlyFull()) return;
  collectNow();
  if (isNearlyFull()) throw heapExceeded('The job', heapLimit(), 4 * heapLimit());
}

function isNearlyFull(): boolean {
  return getHeapStatistics().used_heap_size > NEARLY_FULL * heapLimit();
}
