import {
  crowding,
  crowdsOf,
  type Hubness,
  type Packed,
  type PackedChannel,
  pack,
  scoreAll,
  type Vectors,
} from '@isogloss/alignment';
import {
  type AnyPlugin,
  bothSides,
  type Document,
  otherSide,
  SIDES,
  type Side,
  type Task,
} from '@isogloss/core';
import { createBatch } from '@isogloss/corpus';
import { contentOf } from '../../inputs/documents.js';
import type { Embedder } from '../../model/embedder.js';
import { canSend, embedderOf, type SavedEmbedder, saveEmbedder } from '../../model/saved-embedder.js';
import type { Scorer } from '../../model/scorer.js';

/**
 * A crowd is the mean of a document's best scores with the references. The best k′ of a share k′/k of them lie at the
 * same quantile as the best k of all, at that share of the cost.
 */
const SAMPLED_NEIGHBOURS = 2;

/** A shard of one side, as a large job compares it. A blank document has an infinite penalty. */
export type PackedShard = Packed & {
  /** The two numbers of each document's crowd. */
  readonly crowds: { readonly sums: Float32Array; readonly nexts: Float32Array };
};

/** All that packing one side needs besides the embedder. */
interface Recipe {
  readonly side: Side;
  readonly channels: readonly PackedChannel[];
  readonly hubness: Hubness;
  /** A sample of the other side's references, and how many of them make a crowd. */
  readonly references: Vectors;
  readonly neighbours: number;
}

const recipes = new WeakMap<Scorer, Record<Side, Recipe>>();

/** A shard on each thread, if workers can run the model. */
export function packShards(
  scorer: Scorer,
  shards: readonly (readonly Document[])[],
  side: Side,
): PackedShard[] {
  const { registry, tokenizer, context } = scorer.setting;
  const recipe = recipesOf(scorer)[side];
  if (shards.length === 1 || !canSend(scorer))
    return shards.map((shard) => packVectors(scorer, scorer.embed(shard, side).vectors, recipe));
  const input = { saved: saveEmbedder(scorer), recipe, shards: shards.map((shard) => shard.map(contentOf)) };
  return context.team.map(packTask, input, shards.length, {
    tool: registry.configure('tokenizer', tokenizer),
  });
}

interface PackInput {
  readonly saved: SavedEmbedder;
  readonly recipe: Recipe;
  readonly shards: readonly (readonly Document[])[];
}

export const packTask: Task<PackInput, PackedShard, AnyPlugin<'tokenizer'>> = {
  module: import.meta.url,
  name: 'packTask',
  open:
    ({ saved, recipe, shards }, tokenizer) =>
    (block) => {
      const embedder = embedderOf(saved);
      const batch = createBatch(shards[block], { language: saved.languages[recipe.side], tokenizer });
      return packVectors(embedder, embedder.embedBatch(batch, recipe.side).vectors, recipe);
    },
};

function recipesOf(scorer: Scorer): Record<Side, Recipe> {
  const known = recipes.get(scorer);
  if (known !== undefined) return known;
  const { hubness, references } = scorer.data;
  const neighbours = Math.min(SAMPLED_NEIGHBOURS, hubness.neighbours);
  const samples = bothSides((side) => {
    const count =
      hubness.strength === 0 ? 0 : Math.ceil((references[side].length * neighbours) / hubness.neighbours);
    return scorer.embed(references[side].slice(0, count), side).vectors;
  });
  const channels = scorer.channels.map(({ weight }, c) => ({
    weight,
    isDense: SIDES.some((side) => samples[side][c].kind === 'dense'),
  }));
  const made = bothSides((side) => ({
    side,
    channels,
    hubness,
    neighbours,
    references: samples[otherSide(side)],
  }));
  recipes.set(scorer, made);
  return made;
}

function packVectors(embedder: Embedder, vectors: Vectors, recipe: Recipe): PackedShard {
  const { side, channels, hubness, references, neighbours } = recipe;
  // With no team and no back end, so that every thread and machine rounds alike.
  const crowds = crowdsOf(scoreAll(embedder.channels, vectors, references, side), neighbours).map(
    ({ sum, next }) => ({
      sum: (sum * hubness.neighbours) / neighbours,
      next,
    }),
  );
  const blanks = embedder.blanks(vectors);
  const penalties = Float32Array.from(crowds, (crowd, row) =>
    blanks[row] ? Number.POSITIVE_INFINITY : hubness.strength * crowding(crowd, hubness),
  );
  return {
    ...pack(channels, vectors, penalties),
    crowds: {
      sums: Float32Array.from(crowds, ({ sum }) => sum),
      nexts: Float32Array.from(crowds, ({ next }) => next),
    },
  };
}
