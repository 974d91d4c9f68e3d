import { type ErrorCode, z } from '@isogloss/core';

export const HASH = /^[0-9a-f]{64}$/;
export const RUN_NAME = /^run-[0-9a-f-]{36}$/;

/** All that Redis holds of a job, besides its name. Its patterns keep a worker inside the shared folder. */
export const orderSchema = z.object({
  run: z.string().regex(RUN_NAME),
  number: z.int().min(0),
  input: z.string().regex(HASH),
  version: z.string(),
  plugins: z.array(z.object({ kind: z.string(), name: z.string(), codeHash: z.string().optional() })),
});

export type Order = z.output<typeof orderSchema>;

/** The hash of the output, or why there is none. BullMQ's own failures are left for workers that die. */
export type Reply =
  | { readonly output: string }
  | { readonly worker: string; readonly message: string; readonly code: ErrorCode };

/** A worker's name in Redis ends in the number of jobs that it runs at once. */
export const workerName = (concurrency: number): string => `slots-${concurrency}`;

export const slotsOf = (clientName: string): number => Number(/:slots-(\d+)$/.exec(clientName)?.[1] ?? 1);
