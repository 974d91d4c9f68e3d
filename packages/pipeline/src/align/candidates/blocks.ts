import type { Document, Executor, Sides } from '@isogloss/core';
import { encodeStored } from '@isogloss/formats/stored';
import { contentOf } from '../../inputs/documents.js';
import { runSharing } from '../../jobs/shared-input.js';
import type { Scorer } from '../../model/scorer.js';
import { holder, inShards } from '../../model/shards.js';
import { MODEL_FORMAT, stateOf } from '../../model/storage.js';
import { backgroundOf } from './background.js';
import { keptModels, sourceBlockJob, targetBlockJob } from './block-jobs.js';
import {
  type Found,
  findCandidates,
  joinParts,
  leftBy,
  shortlistLength,
  TOO_LARGE_REMEDY,
} from './candidates.js';

/**
 * `findCandidates` as jobs: one embeds each shard of the targets, then one searches for each shard of the sources.
 * The shards and steps are those of a local run, so the result is the same to the last bit.
 */
export async function findCandidatesInBlocks(
  scorer: Scorer,
  documents: Sides<readonly Document[]>,
  exact: boolean,
  executor: Executor,
): Promise<Found> {
  const shards = { source: await shardsOf(documents.source), target: await shardsOf(documents.target) };
  if (shards.source.length === 1 && shards.target.length === 1)
    return findCandidates(scorer, documents, exact);

  const { context } = scorer.setting;
  const model = await encodeStored({ ...MODEL_FORMAT, state: stateOf(scorer) });
  const common = {
    key: `${await hashOf(model)}-${context.seed}`,
    seed: context.seed,
    candidates: shortlistLength(documents, exact),
  };
  const source = backgroundOf(scorer, 'source', documents.source, scorer.embed(shards.source[0], 'source'));
  const hold = holder(scorer, documents.target.length, { side: 'target', remedy: TOO_LARGE_REMEDY });
  let compared = 0;
  try {
    const targets = await mapInTurn(shards.target, executor.concurrency, async (part) => {
      const done = await runSharing(
        executor,
        targetBlockJob,
        { ...common, documents: part, background: source },
        model,
      );
      hold(done.shard);
      return done;
    });
    const target = backgroundOf(scorer, 'target', documents.target, targets[0].shard);
    const searched = { ...common, background: target, targets: targets.map(({ shard }) => shard) };
    const sources = await mapInTurn(shards.source, executor.concurrency, async (part) => {
      const done = await runSharing(executor, sourceBlockJob, { ...searched, documents: part }, model);
      compared += part.length;
      context.progress('Comparing', compared, documents.source.length);
      return done;
    });
    return joinParts(sources, targets.map(leftBy), { source, target });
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

/** At most `concurrency` at once. After a failure no more are started. */
async function mapInTurn<T, Result>(
  items: readonly T[],
  concurrency: number,
  work: (item: T) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  // A loop that fails closes the generator, which ends the others.
  const waiting = (function* () {
    yield* items.entries();
  })();
  const workInTurn = async (): Promise<void> => {
    for (const [at, item] of waiting) results[at] = await work(item);
  };
  await Promise.all(Array.from({ length: concurrency }, workInTurn));
  return results;
}
