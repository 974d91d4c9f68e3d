import type { Executor } from '@isogloss/core';
import { contentOf } from '../../inputs/documents.js';
import { mapConcurrently } from '../../jobs/pool.js';
import { runSharing } from '../../jobs/shared-input.js';
import type { Scorer } from '../../model/scorer.js';
import { holder } from '../../model/shards.js';
import { type SentModel, sourceBlockJob, targetBlockJob } from './block-jobs.js';
import { type Found, joinParts, leftBy, TOO_LARGE_REMEDY } from './candidates.js';
import type { Shards } from './packers.js';

/**
 * `searchHere` as jobs: one embeds each shard of the targets, then one searches for each shard of the sources.
 * The shards and steps are those of a local run, so the result is the same to the last bit.
 */
export async function searchInBlocks(
  scorer: Scorer,
  shards: Shards,
  candidates: number | undefined,
  executor: Executor,
  { bytes, key, seed }: SentModel,
): Promise<Found> {
  const common = { key, seed, candidates };
  const hold = holder(scorer, shards.target.flat().length, { side: 'target', remedy: TOO_LARGE_REMEDY });
  const targets = await mapConcurrently(shards.target, executor.concurrency, async (part) => {
    const done = await runSharing(
      executor,
      targetBlockJob,
      { ...common, documents: part.map(contentOf) },
      bytes,
    );
    hold(done.shard);
    return done;
  });
  const searched = { ...common, targets: targets.map(({ shard }) => shard) };
  const total = shards.source.flat().length;
  let compared = 0;
  const sources = await mapConcurrently(shards.source, executor.concurrency, async (part) => {
    const done = await runSharing(
      executor,
      sourceBlockJob,
      { ...searched, documents: part.map(contentOf) },
      bytes,
    );
    compared += part.length;
    scorer.setting.context.progress('Comparing', compared, total);
    return done;
  });
  return joinParts(sources, targets.map(leftBy));
}
