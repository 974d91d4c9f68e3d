import { workerData } from 'node:worker_threads';
import type { AnyPlugin, Configured, Task } from '@isogloss/core';
import { collectSoon } from '../collect-soon.js';
import { exportOf } from '../export-of.js';
import { toFailure } from '../failure.js';
import { loadPlugin } from '../plugins/reference.js';
import {
  busyAt,
  cancelUnclaimed,
  claimBlock,
  FINISHED_BLOCKS,
  IDLE,
  NEXT_BLOCK,
  type Order,
  type Post,
  type Report,
} from './protocol.js';

type RunBlock = (block: number) => unknown;

const { port, state }: Post = workerData;

port.on('message', async (order: Order) => {
  const runBlock = await prepare(order);
  if (runBlock !== undefined) work(order, runBlock);
  collectSoon();
});

/** A worker that cannot open the task stands aside: the caller does the work, or meets the same fault itself. */
async function prepare(order: Order): Promise<RunBlock | undefined> {
  try {
    const task = await exportOf<Task<unknown, unknown, AnyPlugin>>(order.task);
    const tool = order.tool && { plugin: await loadPlugin(order.tool.plugin), options: order.tool.options };
    if (Atomics.load(order.counters, NEXT_BLOCK) >= order.blocks) return undefined;
    return task.open(order.input, tool as Configured<AnyPlugin>);
  } catch {
    return undefined;
  }
}

function work(order: Order, runBlock: RunBlock): void {
  const { depth } = order;
  Atomics.store(state, 0, busyAt(depth));
  for (let block = claimBlock(order); block !== undefined; block = claimBlock(order)) {
    try {
      const output = runBlock(block);
      if (output !== undefined) port.postMessage({ depth, block, output } satisfies Report);
      Atomics.add(order.counters, FINISHED_BLOCKS, 1);
    } catch (error) {
      cancelUnclaimed(order);
      port.postMessage({ depth, block, failure: toFailure(error) } satisfies Report);
    }
  }
  Atomics.store(state, 0, IDLE);
  Atomics.notify(state, 0);
}
