import type { Candidates } from '@isogloss/alignment';
import { bothSides, type Document, type Executor, SIDES, type Sides } from '@isogloss/core';
import { noteBlanks } from '../../model/notes.js';
import type { Scorer } from '../../model/scorer.js';
import type { AlignSettings } from '../options.js';
import { searchInBlocks } from './blocks.js';
import { searchHere } from './candidates.js';

export interface Searching {
  readonly settings: AlignSettings;
  readonly executor?: Executor;
}

export const NO_CANDIDATES: Candidates = { ...bothSides(() => ({ crowds: [], inBackground: 0 })), lists: [] };

/** Each source's best targets, and how crowded each document is among the model's references. */
export async function findCandidates(
  scorer: Scorer,
  documents: Sides<readonly Document[]>,
  { settings: { exact }, executor }: Searching,
): Promise<Candidates> {
  if (SIDES.some((side) => documents[side].length === 0)) return NO_CANDIDATES;
  const found = await (executor === undefined
    ? searchHere(scorer, documents, exact)
    : searchInBlocks(scorer, documents, exact, executor));
  for (const side of SIDES) noteBlanks(scorer, found.blanks[side], side);
  return found;
}
