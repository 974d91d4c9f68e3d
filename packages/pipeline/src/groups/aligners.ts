import type { Executor } from '@isogloss/core';
import type { Outcome } from '../align/align.js';
import { contentHash } from '../jobs/content-hash.js';
import type { DiskStore } from '../jobs/disk-store.js';
import { runSharing } from '../jobs/shared-input.js';
import { buildId } from '../jobs/version.js';
import type { Plan } from '../model/training/train.js';
import {
  alignGroupJob,
  alignMembers,
  type GroupInput,
  type GroupResult,
  type GroupSettings,
  type SharedParts,
  unload,
} from './group-job.js';
import type { Group } from './groups.js';
import { bytesOf } from './shared-parts.js';

/** How the groups of a crawl get their results. */
export interface GroupAligner {
  /** How many groups may be under way. */
  readonly concurrency: number;
  align(group: Group): Promise<GroupResult & { readonly isResumed?: boolean }>;
  /** The stored model, once the groups are done. */
  model(): Promise<Uint8Array | undefined>;
  close(): Promise<void>;
}

export interface Workplace {
  readonly executor: Executor;
  /** Hashes of the third-party plugins' code. */
  readonly code: readonly string[];
  readonly finished: DiskStore | undefined;
}

/** Each group is a job with the same model. A result is stored as soon as it exists. */
export function sharingAligner(
  shared: SharedParts,
  settings: GroupSettings,
  { executor, code, finished }: Workplace,
): GroupAligner {
  const key = contentHash([buildId(), code, settings.seed, shared]);
  return {
    concurrency: executor.concurrency,
    async align({ source, target, reviewed }) {
      const input: GroupInput = { key, settings, documents: { source, target }, reviewed };
      const name = finished && contentHash(input);
      const stored = name && finished?.get(name);
      if (stored) return { ...(stored as GroupResult), isResumed: true };
      const result = await runSharing(executor, alignGroupJob, input, shared);
      if (name) finished?.set(name, result);
      return result;
    },
    model: async () => shared.model,
    close: async () => unload(key),
  };
}

/** A crawl of one site has nothing to share, and teaches itself as two folders would. */
export function loneAligner(
  plan: Plan,
  settings: GroupSettings,
  executor: Executor | undefined,
): GroupAligner {
  let learnt: Outcome['scorer'] | undefined;
  return {
    concurrency: 1,
    async align({ source, target, reviewed }) {
      const members = { documents: { source, target }, reviewed, settings };
      const { result, scorer } = await alignMembers(members, plan, plan.dictionary, executor);
      learnt = scorer;
      return { ...result, notes: [] };
    },
    async model() {
      const scorer = learnt?.();
      return scorer && bytesOf(scorer);
    },
    close: async () => {},
  };
}
