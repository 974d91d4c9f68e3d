import { type Shard, sketchSchema } from '@isogloss/alignment';
import {
  type Document,
  ensureMemory,
  float32Schema,
  float64Schema,
  IsoglossError,
  matrixSchema,
  parseOptions,
  parseState,
  SIDES,
  type Side,
  type State,
  z,
} from '@isogloss/core';
import { decodeStored, encodeStored } from '@isogloss/formats/stored';
import { type DocumentInput, ensureMany, type Many, toDocument } from '../inputs/documents.js';
import type { Keys } from '../inputs/option-keys.js';
import { noteBlanks, noteWrongLanguage } from '../model/notes.js';
import type { Scorer } from '../model/scorer.js';
import { bytesOf, coalesce, inShards } from '../model/shards.js';
import { fingerprintOf } from '../model/storage.js';
import { VectorSupply } from '../model/vector-supply.js';
import { titleEmbedderOf } from './titles.js';

export const INDEX_FORMAT = { type: 'index', version: 1 } as const;

/** A collection, embedded once, that `search` takes in place of its documents. It holds ids and no text. */
export type CollectionIndex = {
  readonly kind: 'index';
  /** The fingerprint of the model that made it. */
  readonly model: string;
  readonly side: Side;
  readonly ids: readonly string[];
  /** @internal Its layout follows the file format's version. */
  readonly shards: readonly Shard[];
  /** @internal For each shard, its documents' titles. Empty if the model does not read titles. */
  readonly titles: readonly Shard[];
};

/** A run of a collection's documents. */
export interface Part {
  readonly ids: readonly string[];
  readonly shard: Shard;
  readonly titles?: Shard;
}

export interface IndexOptions {
  /** The language of the documents. The default is that of `addTo`, or else the target. */
  readonly side?: Side;
  /** An index to go on from. It is left as it is. */
  readonly addTo?: CollectionIndex;
}

export const INDEX_KEYS: Keys<IndexOptions> = { side: true, addTo: true };

const shardsSchema = z.array(
  z.object({
    vectors: z.array(matrixSchema),
    sketch: sketchSchema,
    penalties: float32Schema,
    keys: float64Schema,
  }),
);

const indexSchema: z.ZodType<CollectionIndex> = z.object({
  kind: z.literal('index'),
  model: z.string(),
  side: z.enum(['source', 'target']),
  ids: z.array(z.string()),
  shards: shardsSchema,
  titles: shardsSchema,
});

export function isIndex(value: Many<DocumentInput> | CollectionIndex): value is CollectionIndex {
  return typeof value === 'object' && 'kind' in value && value.kind === 'index';
}

export async function buildIndex(
  scorer: Scorer,
  inputs: Many<DocumentInput>,
  { addTo, side = addTo?.side ?? 'target' }: IndexOptions,
): Promise<CollectionIndex> {
  parseOptions(z.object({ side: z.enum(SIDES) }), { side }, 'index');
  ensureMany(inputs, 'documents');
  const shards = addTo === undefined ? [] : partsOf(addTo, scorer, side).map(({ shard }) => shard);
  const titles = [...(addTo?.titles ?? [])];
  const titleEmbedder = titleEmbedderOf(scorer);
  const ids = new Set(addTo?.ids);
  async function* numbered(): AsyncGenerator<Document> {
    for await (const input of inputs) {
      const document = toDocument(input, String(ids.size + 1));
      if (ids.has(document.id)) {
        throw new IsoglossError('input', `The index already has a document with the id "${document.id}".`, {
          remedy: 'Give each document an id of its own, or build the index afresh to replace one.',
        });
      }
      ids.add(document.id);
      yield document;
    }
  }
  const earlier = shards.length;
  const supply = await VectorSupply.open(scorer.setting, scorer.choices);
  for await (const documents of inShards(supply.stream(numbered(), side))) {
    if (shards.length === earlier) noteWrongLanguage(scorer, documents, side);
    const whole = scorer.shardOf(documents, side, true);
    shards.push(whole);
    if (titleEmbedder !== undefined) titles.push(titleEmbedder.shardOf(documents, side, whole));
    const bytes = [...shards, ...titles].reduce((sum, shard) => sum + bytesOf(shard), 0);
    const remedy = 'Search the collection itself, which is streamed, or train with --method compact.';
    // Joining the shards copies them.
    ensureMemory(2 * bytes, `An index of ${ids.size} documents`, remedy, scorer.setting.context);
  }
  noteBlanks(
    scorer,
    shards.slice(earlier).reduce((sum, shard) => sum + blanksIn(shard), 0),
    side,
  );
  return {
    kind: 'index',
    model: fingerprintOf(scorer),
    side,
    ids: [...ids],
    shards: coalesce(shards),
    titles: coalesce(titles),
  };
}

export function blanksIn({ penalties }: Shard): number {
  return penalties.reduce((sum, penalty) => sum + Number(penalty === Number.POSITIVE_INFINITY), 0);
}

/** Refuses an index of another model or of the other language, whose vectors would give nonsense. */
export function partsOf(index: CollectionIndex, scorer: Scorer, side: Side): Part[] {
  if (index.model !== fingerprintOf(scorer)) {
    throw new IsoglossError(
      'input',
      `The index was made with another model: ${index.model}, and this one is ${fingerprintOf(scorer)}.`,
      {
        remedy: 'Use that model, or index the collection again with this one.',
      },
    );
  }
  const { languages } = scorer.setting;
  if (index.side !== side) {
    throw new IsoglossError(
      'usage',
      `The index holds ${languages[index.side]} documents, not ${languages[side]} ones.`,
      {
        remedy: 'Leave out --reverse: an index knows its language.',
      },
    );
  }
  let end = 0;
  return index.shards.map((shard, at) => {
    end += shard.keys.length;
    return { ids: index.ids.slice(end - shard.keys.length, end), shard, titles: index.titles[at] };
  });
}

export function restoreIndex(state: State): CollectionIndex {
  return parseState(indexSchema, state);
}

export function indexToBytes(index: CollectionIndex): Promise<Uint8Array> {
  return encodeStored({ ...INDEX_FORMAT, state: index });
}

export async function indexFromBytes(bytes: Uint8Array | ArrayBufferLike): Promise<CollectionIndex> {
  return restoreIndex((await decodeStored(bytes, INDEX_FORMAT)).state);
}
