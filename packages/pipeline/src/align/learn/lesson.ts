import type { LazyCandidates } from '@isogloss/alignment';
import { bothSides, type Document, type Sides } from '@isogloss/core';
import type { Scorer } from '../../model/scorer.js';
import type { Plan } from '../../model/training/train.js';
import type { Pool } from '../tidy/pool.js';

/** Fewer pairs teach noise about words. They are enough to show whether addresses agree. */
export const LEAST_PAIRS_TO_LEARN = 20;

/** What self-training is given besides the documents. */
export interface Lesson extends Plan {
  /** Pairs that a reviewer accepted. */
  readonly known: readonly Sides<Document>[];
  readonly allPaired: boolean;
}

export interface Learnt {
  readonly candidates: LazyCandidates;
  readonly scorer?: Scorer;
}

export type Rows = Pick<Pool, 'documents' | 'originals' | 'distinct'>;

export function pairsOf(links: readonly Sides<number>[], pools: Sides<Rows>): Sides<Document>[] {
  return links.map((link) => bothSides((side) => pools[side].documents[link[side]]));
}

/** Each source's linked target, or −1. */
export function matesOf(links: readonly Sides<number>[], pools: Sides<Rows>): Int32Array {
  const mates = new Int32Array(pools.source.documents.length).fill(-1);
  for (const { source, target } of links) mates[source] = target;
  return mates;
}
