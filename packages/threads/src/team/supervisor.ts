import { parentPort, workerData } from 'node:worker_threads';
import { DEAD, type Hiring } from './protocol.js';
import { startThread } from './start-thread.js';

// A thread's death is an event in its parent, and a caller that is blocked inside `map` sees no events.
// So workers are children of this thread, which does nothing but wake the caller when one dies.

parentPort?.on('message', ({ port, state, obituary }: Hiring) => {
  const worker = startThread(new URL('./worker.js', import.meta.url), {
    workerData: { ...workerData, port, state },
    transferList: [port],
  });
  let cause: string | undefined;
  worker.on('error', (error) => {
    cause = error?.message;
  });
  worker.on('exit', (code) => {
    obituary.postMessage(cause ?? `it exited with code ${code}`);
    Atomics.or(state, 0, DEAD);
    Atomics.notify(state, 0);
  });
});
