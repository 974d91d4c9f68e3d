import { receiveMessageOnPort } from 'node:worker_threads';
import type { MapOptions } from '@isogloss/core';
import { fromFailure, workerStopped } from '../failure.js';
import { causeOfDeath, isDead, type Member } from './crew.js';
import { busyAt, cancelUnclaimed, claimBlock, FINISHED_BLOCKS, type Order, type Report } from './protocol.js';

/** Falling asleep and waking take longer than the last block of a fine-grained task. */
const SPIN_MILLISECONDS = 0.15;

/** For each order under way, the outermost first: what takes its reports. All come by the same ports. */
const receivers: ((report: Report) => void)[] = [];

/** Posts the order, works on it, and waits for the blocks that others have claimed. */
export function forkJoin<Output>(
  work: Omit<Order, 'counters' | 'depth'>,
  helpers: readonly Member[],
  open: () => (block: number) => Output,
  { onProgress, meanwhile }: Omit<MapOptions<never>, 'tool'>,
): Output[] {
  const counters = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));
  const order = { ...work, counters, depth: receivers.length };
  const outputs = new Array<Output>(order.blocks).fill(undefined as Output);
  // Blocks are claimed in order, so the earliest failure is the one that a single thread would meet.
  let earliest: { readonly block: number; readonly error: unknown } | undefined;
  const fail = (block: number, error: unknown): void => {
    if (earliest === undefined || block < earliest.block) earliest = { block, error };
  };
  receivers.push(({ block, output, failure }) => {
    if (failure === undefined) outputs[block] = output as Output;
    else fail(block, fromFailure(failure));
  });

  let block: number | undefined;
  let reported = 0;
  try {
    for (const { port } of helpers) port.postMessage(order);
    meanwhile?.();
    const runBlock = open();
    for (block = claimBlock(order); block !== undefined; block = claimBlock(order)) {
      outputs[block] = runBlock(block);
      reported = Atomics.add(counters, FINISHED_BLOCKS, 1) + 1;
      onProgress?.(reported);
      receiveReports(helpers);
    }
  } catch (error) {
    cancelUnclaimed(order);
    fail(block ?? -1, error);
  }
  for (const helper of helpers) waitWhile(helper, busyAt(order.depth));
  try {
    receiveReports(helpers);
  } finally {
    receivers.pop();
  }

  if (earliest !== undefined) throw earliest.error;
  // A half-done block may have changed shared memory, so it cannot simply run again.
  if (Atomics.load(counters, FINISHED_BLOCKS) < order.blocks)
    throw workerStopped(helpers.filter(isDead).map(causeOfDeath).join('; '));
  if (reported < order.blocks) onProgress?.(order.blocks);
  return outputs;
}

function receiveReports(helpers: readonly Member[]): void {
  for (const { port } of helpers)
    for (let next = receiveMessageOnPort(port); next !== undefined; next = receiveMessageOnPort(port)) {
      const report: Report = next.message;
      receivers[report.depth](report);
    }
}

function waitWhile({ state }: Member, busy: number): void {
  const sleepFrom = performance.now() + SPIN_MILLISECONDS;
  while (Atomics.load(state, 0) === busy) if (performance.now() > sleepFrom) Atomics.wait(state, 0, busy);
}
