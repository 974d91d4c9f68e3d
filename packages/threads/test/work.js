// Workers import this file as it is, so it is plain JavaScript.
import { isMainThread, threadId } from 'node:worker_threads';
import { IsoglossError, instantiate } from '@isogloss/core';
import { createTeam } from '@isogloss/threads';

const ACTIONS = {
  report: (block) => ({ block, threadId }),
  dawdle(block) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    return { block, threadId };
  },
  score: (_block, tool) => ({ score: instantiate(tool).score({ n11: 3 }), threadId }),
  refuse() {
    if (isMainThread) return;
    throw new IsoglossError('input', 'Bad pair.', { place: { file: 'a.tsv', line: 3 }, remedy: 'Mend it.' });
  },
  refuseFromTwo(block) {
    if (block >= 2) throw new RangeError(`Block ${block}`);
  },
  exit() {
    if (!isMainThread) process.exit(7);
  },
};

/** With `meeting`, no block goes on until a second has begun, so two threads must take part. */
export const task = {
  module: import.meta.url,
  name: 'task',
  open:
    ({ action, meeting }, tool) =>
    (block) => {
      if (meeting !== undefined) meet(meeting);
      return ACTIONS[action](block, tool);
    },
};

export const job = {
  module: import.meta.url,
  name: 'job',
  run({ action, meeting }, { context, plugins }) {
    if (meeting !== undefined) meet(meeting);
    if (action !== undefined) ACTIONS[action]();
    context.note('Noted.');
    return {
      threadId,
      seed: context.seed,
      memory: context.memory,
      backend: context.backend?.name,
      teamSizes: [context.team.size, createTeam({ threads: 4 }).size],
      plugins: plugins.map(({ name, codeHash }) => `${name} ${codeHash}`),
    };
  },
};

export function makeBackend({ threads }) {
  return { name: `${threads} thread` };
}

function meet(arrivals) {
  Atomics.add(arrivals, 0, 1);
  Atomics.notify(arrivals, 0);
  Atomics.wait(arrivals, 0, 1, 60_000);
}
