import { setTimeout as sleep } from 'node:timers/promises';
import type { Executor } from '@isogloss/core';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;
const MILLISECONDS_TO_CLOSE = 2000;

/** Afterwards a signal ends the process as usual. What it returns stops the listening. */
export function onFirstSignal(listener: (signal: NodeJS.Signals) => void): () => void {
  const stop = (): void => {
    for (const signal of SIGNALS) process.off(signal, hear);
  };
  const hear = (signal: NodeJS.Signals): void => {
    stop();
    listener(signal);
  };
  for (const signal of SIGNALS) process.on(signal, hear);
  return stop;
}

/**
 * The same executor, which a signal closes before it takes its usual course. It listens only while jobs are under
 * way, because a listener would have to wait for whatever this thread computes at other times.
 */
export function closedOnSignal(executor: Executor): Executor {
  let underWay = 0;
  let isEnding = false;
  let stopListening = (): void => {};

  async function end(signal: NodeJS.Signals): Promise<void> {
    isEnding = true;
    await Promise.race([executor.close().catch(() => {}), sleep(MILLISECONDS_TO_CLOSE)]);
    process.kill(process.pid, signal);
    // The signal may go to the listener that removes drafts, which needs one more turn of the event loop.
    await sleep(MILLISECONDS_TO_CLOSE);
  }

  return {
    ...executor,
    async run(job, input) {
      if (underWay++ === 0) stopListening = onFirstSignal(end);
      try {
        return await executor.run(job, input);
      } finally {
        // A withdrawn job has not failed, and must not be reported or stored as if it had.
        if (isEnding) await new Promise(() => {});
        if (--underWay === 0) stopListening();
      }
    },
  };
}
