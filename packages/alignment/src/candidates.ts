import type { DenseMatrix, Sides } from '@isogloss/core';
import { transpose } from '@isogloss/linalg';
import { type Crowd, crowding, crowdsOf, type Hubness } from './hubness.js';
import { largest } from './largest.js';
import { rowView } from './scoring.js';
import type { Neighbour } from './search.js';

export const CANDIDATES_PER_SOURCE = 32;

/** One side of a job: the crowd of each document, and how many of the first ones are in the background. */
export interface Pool {
  readonly crowds: readonly Crowd[];
  readonly inBackground: number;
}

/** Lists that are made as they are read. A large job would need several times the room to hold them as objects. */
type LazyLists = Iterable<readonly Neighbour[]> & { readonly length: number };

/** Candidates that can be read only in order, which is all that `assign` needs. */
export type LazyCandidates = Candidates<LazyLists>;

export interface Candidates<Lists extends LazyLists = readonly (readonly Neighbour[])[]> {
  readonly source: Pool;
  readonly target: Pool;
  /** For each source, its best targets with their scores before any correction. */
  readonly lists: Lists;
  /**
   * If these documents were picked from a larger job for their high scores: that job's sizes. The best of many
   * non-mates looks like a mate among few, so it is judged by the chances that it had.
   */
  readonly pickedFrom?: Sides<number>;
}

export function sizesOf({ lists, target, pickedFrom }: LazyCandidates): Sides<number> {
  return pickedFrom ?? { source: lists.length, target: target.crowds.length };
}

/** The candidates of a job that is small enough to hold as sources × targets. It is its own background. */
export function candidatesOf(scores: DenseMatrix, hubness: Hubness): Candidates {
  const source = { crowds: crowdsOf(scores, hubness.neighbours), inBackground: scores.rows };
  const target = { crowds: crowdsOf(transpose(scores), hubness.neighbours), inBackground: scores.columns };
  const penalties = target.crowds.map((crowd) => hubness.strength * crowding(crowd, hubness));
  const lists = source.crowds.map((_, i) => {
    const row = rowView(scores, i);
    const best = largest(
      row.map((score, j) => score - penalties[j]),
      CANDIDATES_PER_SOURCE,
    );
    return best.map((document) => ({ document, score: row[document] }));
  });
  return { source, target, lists };
}
