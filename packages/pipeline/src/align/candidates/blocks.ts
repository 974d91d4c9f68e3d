import type { Document, Executor, Sides } from '@isogloss/core';
import { encodeStored } from '@isogloss/formats/stored';
import { contentOf } from '../../inputs/documents.js';
import { mapConcurrently } from '../../jobs/pool.js';
import { runSharing } from '../../jobs/shared-input.js';
import type { Scorer } from '../../model/scorer.js';
import { holder, inShards } from '../../model/shards.js';
import { MODEL_FORMAT, stateOf } from '../../model/storage.js';
import { keptModels, sourceBlockJob, targetBlockJob } from './block-jobs.js';
import {
  type Found,
  joinParts,
  leftBy,
  searchHere,
  shortlistLength,
  TOO_LARGE_REMEDY,
} from './candidates.js';

/**
 * `searchHere` as jobs: one embeds each shard of the targets, then one searches for each shard of the sources.
 * The shards and steps are those of a local run, so the result is the same to the last bit.
 */
export async function searchInBlocks(
  scorer: Scorer,
  documents: Sides<readonly Document[]>,
  exact: boolean,
  executor: Executor,
): Promise<Found> {
  const shards = { source: await shardsOf(documents.source), target: await shardsOf(documents.target) };
  if (shards.source.length === 1 && shards.target.length === 1) return searchHere(scorer, documents, exact);

  const { context } = scorer.setting;
  const model = await encodeStored({ ...MODEL_FORMAT, state: stateOf(scorer) });
  const common = {
    key: `${await hashOf(model)}-${context.seed}`,
    seed: context.seed,
    candidates: shortlistLength(documents, exact),
  };
  const hold = holder(scorer, documents.target.length, { side: 'target', remedy: TOO_LARGE_REMEDY });
  let compared = 0;
  try {
    const targets = await mapConcurrently(shards.target, executor.concurrency, async (part) => {
      const done = await runSharing(executor, targetBlockJob, { ...common, documents: part }, model);
      hold(done.shard);
      return done;
    });
    const searched = { ...common, targets: targets.map(({ shard }) => shard) };
    const sources = await mapConcurrently(shards.source, executor.concurrency, async (part) => {
      const done = await runSharing(executor, sourceBlockJob, { ...searched, documents: part }, model);
      compared += part.length;
      context.progress('Comparing', compared, documents.source.length);
      return done;
    });
    return joinParts(sources, targets.map(leftBy));
  } finally {
    keptModels.forget(common.key);
  }
}

async function shardsOf(documents: readonly Document[]): Promise<Document[][]> {
  const shards: Document[][] = [];
  for await (const shard of inShards(documents)) shards.push(shard.map(contentOf));
  return shards;
}

async function hashOf(bytes: Uint8Array): Promise<string> {
  return btoa(
    String.fromCharCode(...new Uint8Array(await crypto.subtle.digest('SHA-256', bytes as BufferSource))),
  );
}
