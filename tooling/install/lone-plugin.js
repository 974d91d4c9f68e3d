import { existsSync, writeFileSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';
import { defineMeasure } from '@isogloss/core';

// A worker that cannot load a plugin leaves the work to the others in silence, so each thread leaves a mark.
writeFileSync(isMainThread ? 'thread-main' : 'thread-worker', '');

// A small job could be over before the worker has started, so the main thread's first score waits for it.
let waitsLeft = isMainThread ? 600 : 0;

export default defineMeasure({
  name: 'jaccard',
  score({ n11, n10, n01 }) {
    for (; waitsLeft > 0 && !existsSync('thread-worker'); waitsLeft--)
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
    waitsLeft = 0;
    return n11 / (n11 + n10 + n01);
  },
});
