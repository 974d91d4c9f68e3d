import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

// A shared buffer is freed only when every thread that saw it has collected its handle. A worker
// allocates so little that it might never do so, and would keep every matrix of a run alive.

const DELAY_MILLISECONDS = 150;

/** Collecting takes no more than about this share of a worker's time, however large its heap. */
const MAX_SHARE = 0.04;

let collect: (() => void) | undefined;
let isPlanned = false;
let lastDuration = 0;

/** Collects this thread's garbage shortly, once for any number of calls. */
export function collectSoon(): void {
  if (isPlanned) return;
  isPlanned = true;
  setTimeout(collectNow, Math.max(DELAY_MILLISECONDS, lastDuration / MAX_SHARE)).unref();
}

export function collectNow(): void {
  if (collect === undefined) {
    setFlagsFromString('--expose-gc');
    collect = runInNewContext('gc') as () => void;
  }
  const before = performance.now();
  collect();
  lastDuration = performance.now() - before;
  isPlanned = false;
}
