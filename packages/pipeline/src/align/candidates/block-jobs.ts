import type { Shard } from '@isogloss/alignment';
import type { Document, Job, JobHost, Side } from '@isogloss/core';
import { decodeStored, encodeStored } from '@isogloss/formats/stored';
import { Keeper, type Sharing } from '../../jobs/shared-input.js';
import { modelRegistry } from '../../model/registry.js';
import type { Scorer } from '../../model/scorer.js';
import { MODEL_FORMAT, restoreScorer, stateOf } from '../../model/storage.js';
import { type EmbeddedTargets, embedTargets, type SourcePart, searchHeld } from './candidates.js';
import { type PackedShard, packShards } from './packing.js';

/** One shard of a large alignment. What the blocks share is the model's bytes. */
type Block = Sharing<Uint8Array> & {
  readonly seed: number;
  readonly documents: readonly Document[];
  /** The length of the first stage's shortlist, if there are two stages. */
  readonly candidates?: number;
};

export interface SentModel {
  readonly bytes: Uint8Array;
  readonly key: string;
  readonly seed: number;
}

const keptModels = new Keeper<Uint8Array, Scorer>();

/** Gives `run` the model as blocks name it. Blocks that ran on this thread then let go of it. */
export async function withSentModel<Result>(
  scorer: Scorer,
  run: (model: SentModel) => Promise<Result>,
): Promise<Result> {
  const { seed } = scorer.setting.context;
  const bytes = await encodeStored({ ...MODEL_FORMAT, state: stateOf(scorer) });
  const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes as BufferSource));
  const key = `${btoa(String.fromCharCode(...hash))}-${seed}`;
  return run({ bytes, key, seed }).finally(() => keptModels.forget(key));
}

/** Packs a shard of either side, for a search that stays with the caller. */
export const packBlockJob: Job<Block & { readonly side: Side }, PackedShard | null> = {
  module: import.meta.url,
  name: 'packBlockJob',
  async run(block, host) {
    const scorer = await scorerFor(block, host);
    return scorer === undefined ? null : packShards(scorer, [block.documents], block.side)[0];
  },
};

/** Embeds a shard of the targets. */
export const targetBlockJob: Job<Block, EmbeddedTargets | null> = {
  module: import.meta.url,
  name: 'targetBlockJob',
  async run(block, host) {
    const scorer = await scorerFor(block, host);
    if (scorer === undefined) return null;
    return embedTargets(scorer, block.documents, block.candidates);
  },
};

/** Embeds a shard of the sources, and searches all the targets for them. */
export const sourceBlockJob: Job<Block & { readonly targets: readonly Shard[] }, SourcePart | null> = {
  module: import.meta.url,
  name: 'sourceBlockJob',
  async run(block, host) {
    const scorer = await scorerFor(block, host);
    if (scorer === undefined) return null;
    return searchHeld(scorer, block.documents, block.targets, block.candidates);
  },
};

function scorerFor(block: Block, { context, plugins }: JobHost): Promise<Scorer | undefined> {
  return keptModels.get(block, async (bytes) => {
    const { state } = await decodeStored(bytes, MODEL_FORMAT);
    return restoreScorer(state, modelRegistry.with(plugins), { ...context, seed: block.seed });
  });
}
