import { type Context, type Executor, IsoglossError, isIsoglossError, SIDES } from '@isogloss/core';
import { contentHash } from '../jobs/content-hash.js';
import type { DiskStore } from '../jobs/disk-store.js';
import { mapConcurrently } from '../jobs/pool.js';
import { runSharing } from '../jobs/shared-input.js';
import { VERSION } from '../jobs/version.js';
import { counted } from '../model/notes.js';
import { FewNotes } from './few-notes.js';
import {
  alignGroupJob,
  type GroupInput,
  type GroupResult,
  type GroupSettings,
  type SharedParts,
  unload,
} from './group-job.js';
import type { Group, Groups } from './groups.js';
import type { Results } from './results.js';

export interface Workplace {
  readonly executor: Executor;
  readonly shared: SharedParts;
  readonly settings: GroupSettings;
  /** Hashes of the third-party plugins' code. */
  readonly code: readonly string[];
  readonly finished: DiskStore | undefined;
  readonly context: Context;
}

/** Aligns each group, with only as many in memory as are under way. A result is stored as soon as it exists. */
export async function runGroups(groups: Groups, results: Results, workplace: Workplace): Promise<void> {
  const { executor, shared, settings, code, finished, context } = workplace;
  const key = contentHash([VERSION, code, settings.seed, shared]);
  const notes = new FewNotes(context.note);
  const tally = {
    groups: 0,
    oneSided: 0,
    resumed: 0,
    documents: 0,
    repeatedIds: 0,
    matches: 0,
    duplicates: 0,
  };

  async function resultOf({ source, target, reviewed }: Group): Promise<GroupResult> {
    const input: GroupInput = { key, settings, documents: { source, target }, reviewed };
    const name = finished && contentHash(input);
    const stored = name && finished?.get(name);
    if (stored) {
      tally.resumed++;
      return stored as GroupResult;
    }
    const result = await runSharing(executor, alignGroupJob, input, shared);
    if (name) finished?.set(name, result);
    return result;
  }

  await mapConcurrently(groups, executor.concurrency, async (group) => {
    context.progress('Aligning groups', tally.documents, groups.documents);
    tally.groups++;
    tally.repeatedIds += group.repeatedIds;
    tally.documents += group.source.length + group.target.length;
    if (SIDES.some((side) => group[side].length === 0)) {
      tally.oneSided++;
      return;
    }
    const result = await resultOf(group).catch((error: unknown) => {
      throw isIsoglossError(error)
        ? new IsoglossError(error.code, `In the group "${group.name}": ${error.message}`, { cause: error })
        : error;
    });
    results.add(group, result);
    tally.matches += result.matches.length;
    tally.duplicates += result.duplicates.length;
    for (const note of result.notes) notes.add(group.name === '' ? note : `${group.name}: ${note}`);
  }).finally(() => unload(key));
  context.progress('Aligning groups', groups.documents, groups.documents);
  notes.finish();

  const sentences = [
    [true, `Found ${counted(tally.matches, 'pair')} of documents in ${counted(tally.groups, 'group')}.`],
    [
      tally.matches === 0 && tally.groups > tally.oneSided,
      `None reaches the threshold of ${settings.threshold}.`,
    ],
    [tally.resumed > 0, `An earlier run had done ${counted(tally.resumed, 'group')}.`],
    [tally.oneSided > 0, `${counted(tally.oneSided, 'group')} had only one of the languages.`],
    [
      tally.duplicates > 0,
      `There ${tally.duplicates === 1 ? 'is' : 'are'} ${counted(tally.duplicates, 'near-duplicate')}; --duplicates lists them.`,
    ],
    [
      tally.repeatedIds > 0,
      `Left out ${counted(tally.repeatedIds, 'document')} with the id of an earlier one in the same group.`,
    ],
  ] as const;
  context.note(sentences.flatMap(([applies, sentence]) => (applies ? [sentence] : [])).join(' '));
}
