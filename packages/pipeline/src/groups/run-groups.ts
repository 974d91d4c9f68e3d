import { type Context, IsoglossError, isIsoglossError, SIDES } from '@isogloss/core';
import { mapConcurrently } from '../jobs/pool.js';
import { counted } from '../model/notes.js';
import type { GroupAligner } from './aligners.js';
import { FewNotes } from './few-notes.js';
import type { Groups } from './groups.js';
import type { Results } from './results.js';

/** Aligns each group, with only as many in memory as are under way, and tells what came of it. */
export async function runGroups(
  groups: Groups,
  results: Results,
  aligner: GroupAligner,
  threshold: number,
  context: Context,
): Promise<void> {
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

  await mapConcurrently(groups, aligner.concurrency, async (group) => {
    context.progress('Aligning groups', tally.documents, groups.documents);
    tally.groups++;
    tally.repeatedIds += group.repeatedIds;
    tally.documents += group.source.length + group.target.length;
    if (SIDES.some((side) => group[side].length === 0)) {
      tally.oneSided++;
      return;
    }
    const result = await aligner.align(group).catch((error: unknown) => {
      throw isIsoglossError(error)
        ? new IsoglossError(error.code, `In the group "${group.name}": ${error.message}`, { cause: error })
        : error;
    });
    results.add(group, result);
    if (result.isResumed) tally.resumed++;
    tally.matches += result.matches.length;
    tally.duplicates += result.duplicates.length;
    for (const note of result.notes) notes.add(group.name === '' ? note : `${group.name}: ${note}`);
  });
  context.progress('Aligning groups', groups.documents, groups.documents);
  notes.finish();

  const sentences = [
    [true, `Found ${counted(tally.matches, 'pair')} of documents in ${counted(tally.groups, 'group')}.`],
    [tally.matches === 0 && tally.groups > tally.oneSided, `None reaches the threshold of ${threshold}.`],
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
