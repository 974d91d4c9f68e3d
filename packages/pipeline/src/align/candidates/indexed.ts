import {
  buildNeighbourIndex,
  CANDIDATES_PER_SOURCE,
  type Crowd,
  findNearest,
  type IndexPart,
  type Nearest,
  type Neighbour,
  toIndexPart,
} from '@isogloss/alignment';
import { bothSides, type Document, ensureMemory, otherSide, type Side, type Sides } from '@isogloss/core';
import { Leaders } from '@isogloss/linalg';
import type { Scorer } from '../../model/scorer.js';
import { type Found, TOO_LARGE_REMEDY } from './candidates.js';
import type { PackedShard } from './packing.js';

/** The targets are held unless there are this many times as many of them as sources. */
const LOPSIDED = 4;

/** Packs the documents of one side, and hands over each shard once, with its number, in any order. */
export type Packer = (side: Side, take: (shard: PackedShard, number: number) => void) => Promise<void>;

/** One side is held in an index, and the other passes by, at a bounded cost for each document. */
export async function searchIndexed(
  scorer: Scorer,
  documents: Sides<readonly Document[]>,
  packer: Packer,
): Promise<Found> {
  const { context, languages } = scorer.setting;
  const held = documents.target.length > LOPSIDED * documents.source.length ? 'source' : 'target';
  const passing = otherSide(held);
  const kept = bothSides((): Pick<PackedShard, 'crowds' | 'penalties'>[] => []);

  const parts: IndexPart[] = [];
  const total = documents[held].length;
  let [done, bytes] = [0, 0];
  await packer(held, (shard, number) => {
    kept[held][number] = { crowds: shard.crowds, penalties: shard.penalties };
    parts[number] = toIndexPart(shard);
    done += shard.penalties.length;
    bytes += bytesInIndex(parts[number]);
    ensureMemory((bytes * total) / done, `The vectors of ${total} documents`, TOO_LARGE_REMEDY, context);
    context.progress(`Embedding ${languages[held]}`, done, total);
  });
  const index = buildNeighbourIndex(parts.splice(0), context);

  const nearest: Nearest[] = [];
  done = 0;
  await packer(passing, (shard, number) => {
    kept[passing][number] = { crowds: shard.crowds, penalties: shard.penalties };
    nearest[number] = findNearest(index, shard, CANDIDATES_PER_SOURCE, context);
    done += shard.penalties.length;
    context.progress('Comparing', done, documents[passing].length);
  });

  const penalties = bothSides((side) => kept[side].flatMap((shard) => Array.from(shard.penalties)));
  const lists = { length: documents[passing].length, [Symbol.iterator]: () => listsIn(nearest) };
  return {
    ...bothSides((side) => ({ crowds: kept[side].flatMap(crowdsIn), inBackground: 0 })),
    lists: held === 'target' ? lists : bySource(lists, total, penalties.target),
    blanks: bothSides((side) => penalties[side].filter((penalty) => penalty === Infinity).length),
  };
}

/** The inverted lists repeat some of the sparse entries, and the dense levels are copied once. */
function bytesInIndex({ sparse, dense }: IndexPart): number {
  return 1.25 * sparse.entries.byteLength + 2 * dense.levels.byteLength;
}

function crowdsIn({ crowds: { sums, nexts } }: Pick<PackedShard, 'crowds'>): Crowd[] {
  return Array.from(sums, (sum, row) => ({ sum, next: nexts[row] }));
}

function* listsIn(parts: readonly Nearest[]): Generator<Neighbour[]> {
  for (const { count, documents, scores } of parts)
    for (let first = 0; first < documents.length; first += count) {
      const list: Neighbour[] = [];
      for (let at = first; at < first + count && documents[at] >= 0; at++)
        list.push({ document: documents[at], score: scores[at] });
      yield list;
    }
}

/** Each source's best among the targets that listed it. */
function bySource(
  ofTargets: Iterable<Neighbour[]>,
  sources: number,
  penalties: readonly number[],
): Neighbour[][] {
  const leaders = new Leaders(sources, CANDIDATES_PER_SOURCE, -Number.MAX_VALUE);
  let target = 0;
  for (const list of ofTargets) {
    for (const { document, score } of list) leaders.offer(document, score - penalties[target], target);
    target++;
  }
  return Array.from({ length: sources }, (_, source) => {
    const scores = new Map<number, number>();
    leaders.forEach(source, (score, document) => scores.set(document, score + penalties[document]));
    return leaders.take(source).map((document) => ({ document, score: scores.get(document) as number }));
  });
}
