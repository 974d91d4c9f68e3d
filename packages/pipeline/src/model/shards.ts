import type { Embedded, Shard } from '@isogloss/alignment';
import { type Document, ensureMemory, type Side } from '@isogloss/core';
import { stackRows } from '@isogloss/linalg';
import type { Many } from '../inputs/documents.js';
import { giveWay } from '../inputs/run-options.js';
import type { Embedder } from './embedder.js';

/** A collection of up to this many documents is scored in full. A larger one is searched in two stages. */
export const FULL_SCORE_LIMIT = 4096;
export const SHARD_DOCUMENTS = 2048;
const SHARD_CHARACTERS = 1 << 24;
const CANDIDATES = 64;

/** How many candidates the first stage passes on, if there is to be one. */
export function candidatesFor(collectionSize: number, top: number): number | undefined {
  return collectionSize > FULL_SCORE_LIMIT ? Math.max(CANDIDATES, 2 * top) : undefined;
}

/** Runs of documents that are small enough to embed at once. */
export async function* inShards(documents: Many<Document>): AsyncGenerator<Document[]> {
  let [shard, characters]: [Document[], number] = [[], 0];
  for await (const document of documents) {
    characters += document.text.length;
    if (shard.push(document) < SHARD_DOCUMENTS && characters < SHARD_CHARACTERS) continue;
    await giveWay();
    yield shard;
    [shard, characters] = [[], 0];
  }
  if (shard.length > 0) yield shard;
}

/**
 * Joins neighbouring shards while they stay within the limit for scoring in full. A sparse product rounds by
 * what else is in its shard, so a small collection must be one shard to score alike however it was built.
 */
export function coalesce(shards: readonly Shard[]): Shard[] {
  const runs: Shard[][] = [];
  let room = 0;
  for (const shard of shards) {
    if (shard.keys.length > room) {
      runs.push([]);
      room = FULL_SCORE_LIMIT;
    }
    runs[runs.length - 1].push(shard);
    room -= shard.keys.length;
  }
  return runs.map((run) => (run.length === 1 ? run[0] : join(run)));
}

function join(run: readonly Shard[]): Shard {
  return {
    ...joinEmbedded(run),
    penalties: Float32Array.from(run.flatMap(({ penalties }) => [...penalties])),
    keys: Float64Array.from(run.flatMap(({ keys }) => [...keys])),
  };
}

export function joinEmbedded(parts: readonly Embedded[]): Embedded {
  const vectors = parts[0].vectors.map((_, c) => stackRows(parts.map((part) => part.vectors[c])));
  const sketches = parts.flatMap(({ sketch }) => sketch ?? []);
  if (sketches.length === 0) return { vectors };
  const dense = stackRows(sketches.map((sketch) => sketch.dense));
  return { vectors, sketch: { dense, sparse: stackRows(sketches.map((sketch) => sketch.sparse)) } };
}

export function bytesOf({ vectors, sketch }: Embedded): number {
  return [...vectors, ...Object.values(sketch ?? {})].reduce(
    (sum, { kind, values }) => sum + values.byteLength * (kind === 'dense' ? 1 : 2),
    0,
  );
}

export interface Holding {
  readonly side: Side;
  readonly withSketch: boolean;
  /** What to do if the vectors would not fit in memory. */
  readonly remedy: string;
}

/** Embeds documents that must all be held. The first shard tells whether the rest will fit. */
export async function embedAll(
  embedder: Embedder,
  documents: readonly Document[],
  { side, withSketch, remedy }: Holding,
): Promise<Embedded[]> {
  const hold = holder(embedder, documents.length, { side, remedy });
  const shards: Embedded[] = [];
  for await (const shard of inShards(documents)) shards.push(hold(embedder.embed(shard, side, withSketch)));
  return shards;
}

/** Counts the shards of `total` documents as they are embedded, and refuses the rest if they would not fit. */
export function holder(
  { setting: { context, languages } }: Embedder,
  total: number,
  { side, remedy }: Omit<Holding, 'withSketch'>,
): (shard: Embedded) => Embedded {
  let [done, bytes] = [0, 0];
  return (shard) => {
    done += shard.vectors[0].rows;
    bytes += bytesOf(shard);
    ensureMemory((bytes * total) / done, `The vectors of ${total} documents`, remedy, context);
    context.progress(`Embedding ${languages[side]}`, done, total);
    return shard;
  };
}
