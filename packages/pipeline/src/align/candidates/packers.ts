import type { Document, Executor, Sides } from '@isogloss/core';
import { contentOf } from '../../inputs/documents.js';
import { giveWay } from '../../inputs/run-options.js';
import { mapConcurrently } from '../../jobs/pool.js';
import { runSharing } from '../../jobs/shared-input.js';
import type { Scorer } from '../../model/scorer.js';
import { packBlockJob, type SentModel } from './block-jobs.js';
import type { Packer } from './indexed.js';
import { packShards } from './packing.js';

/** Threads wait for each other at the end of a round, and a round's shards are all in memory. */
const SHARDS_PER_THREAD = 6;

export type Shards = Sides<readonly (readonly Document[])[]>;

export function packHere(scorer: Scorer, shards: Shards): Packer {
  const round = SHARDS_PER_THREAD * scorer.setting.context.team.size;
  return async (side, take) => {
    for (let first = 0; first < shards[side].length; first += round)
      for (const [at, shard] of packShards(
        scorer,
        shards[side].slice(first, first + round),
        side,
      ).entries()) {
        take(shard, first + at);
        await giveWay();
      }
  };
}

/** A worker needs the model and one shard, however large the job. */
export function packOnWorkers(executor: Executor, { bytes, key, seed }: SentModel, shards: Shards): Packer {
  return async (side, take) => {
    await mapConcurrently(shards[side].entries(), executor.concurrency, async ([number, documents]) =>
      take(
        await runSharing(
          executor,
          packBlockJob,
          { key, seed, side, documents: documents.map(contentOf) },
          bytes,
        ),
        number,
      ),
    );
  };
}
