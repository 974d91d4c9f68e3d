import type { LazyCandidates } from '@isogloss/alignment';
import { bothSides, type Document, type Executor, SIDES, type Sides } from '@isogloss/core';
import { noteBlanks } from '../../model/notes.js';
import type { Scorer } from '../../model/scorer.js';
import { FULL_SCORE_LIMIT, inShards } from '../../model/shards.js';
import type { AlignSettings } from '../options.js';
import { withSentModel } from './block-jobs.js';
import { searchInBlocks } from './blocks.js';
import { type Found, searchHere, shortlistLength } from './candidates.js';
import { searchIndexed } from './indexed.js';
import { packHere, packOnWorkers } from './packers.js';

export interface Searching {
  readonly settings: AlignSettings;
  readonly executor?: Executor;
}

export const NO_CANDIDATES: LazyCandidates = {
  ...bothSides(() => ({ crowds: [], inBackground: 0 })),
  lists: [],
};

/** Each source's best targets, and how crowded each document is among the model's references. */
export async function findCandidates(
  scorer: Scorer,
  documents: Sides<readonly Document[]>,
  searching: Searching,
): Promise<LazyCandidates> {
  if (SIDES.some((side) => documents[side].length === 0)) return NO_CANDIDATES;
  const found = await search(scorer, documents, searching);
  for (const side of SIDES) noteBlanks(scorer, found.blanks[side], side);
  return found;
}

async function search(
  scorer: Scorer,
  documents: Sides<readonly Document[]>,
  { settings: { exact }, executor }: Searching,
): Promise<Found> {
  const isIndexed =
    !exact &&
    documents.source.length * documents.target.length > FULL_SCORE_LIMIT ** 2 &&
    scorer.channels.every(({ compare }) => compare === undefined);
  const shards = { source: await shardsOf(documents.source), target: await shardsOf(documents.target) };
  if (executor === undefined || SIDES.every((side) => shards[side].length === 1))
    return isIndexed
      ? searchIndexed(scorer, documents, packHere(scorer, shards))
      : searchHere(scorer, documents, exact);
  return withSentModel(scorer, (model) =>
    isIndexed
      ? searchIndexed(scorer, documents, packOnWorkers(executor, model, shards))
      : searchInBlocks(scorer, shards, shortlistLength(documents, exact), executor, model),
  );
}

async function shardsOf(documents: readonly Document[]): Promise<Document[][]> {
  const shards: Document[][] = [];
  for await (const shard of inShards(documents)) shards.push(shard);
  return shards;
}
