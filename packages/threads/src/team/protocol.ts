import type { MessagePort } from 'node:worker_threads';
import type { State } from '@isogloss/core';
import type { Address } from '../export-of.js';
import type { Failure } from '../failure.js';
import type { PluginReference } from '../plugins/reference.js';

/** One call of `map`, as posted to each worker. */
export interface Order {
  /** How many calls of `map` it lies within. */
  readonly depth: number;
  readonly task: Address;
  readonly input: unknown;
  readonly tool?: { readonly plugin: PluginReference; readonly options: State };
  readonly blocks: number;
  /** Shared, and new for each order, so that a worker that comes late finds nothing left to claim. */
  readonly counters: Int32Array;
}

/** Positions in an order's counters. */
export const NEXT_BLOCK = 0;
export const FINISHED_BLOCKS = 1;

/** A worker's answer for one block. One that returns nothing is not reported. */
export interface Report {
  readonly depth: number;
  readonly block: number;
  readonly output?: unknown;
  readonly failure?: Failure;
}

/** What a worker starts with. */
export interface Post {
  /** Orders come in and reports go out. */
  readonly port: MessagePort;
  /** Shared. Its one entry is IDLE or `busyAt` the depth of an order. Death sets the bit DEAD. */
  readonly state: Int32Array;
}

export const IDLE = 0;
export const DEAD = 1;
export const busyAt = (depth: number): number => 2 * (depth + 1);

/** What the supervisor is sent for each worker. It answers on `obituary` with the cause of death. */
export interface Hiring extends Post {
  readonly obituary: MessagePort;
}

/** The next block, or undefined when none is left. */
export function claimBlock({ counters, blocks }: Pick<Order, 'counters' | 'blocks'>): number | undefined {
  const block = Atomics.add(counters, NEXT_BLOCK, 1);
  return block < blocks ? block : undefined;
}

export function cancelUnclaimed({ counters, blocks }: Pick<Order, 'counters' | 'blocks'>): void {
  Atomics.store(counters, NEXT_BLOCK, blocks);
}
