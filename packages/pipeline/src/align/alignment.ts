import { bothSides, type Document, type Side, type Sides } from '@isogloss/core';
import type { PairKind } from './options.js';

export interface Match extends Sides<Document> {
  /** The probability that the pair is right. */
  readonly score: number;
  /** The source's next likeliest targets. */
  readonly runnersUp: readonly { readonly target: Document; readonly score: number }[];
}

export interface Alignment {
  /** One to one, best first. */
  readonly matches: readonly Match[];
  /** The best pairs of the other documents, which fall short of the threshold. */
  readonly belowThreshold: readonly Match[];
  /** The documents that are in none of `matches`, in the order given. */
  readonly unmatched: Sides<readonly Document[]>;
}

/** A document that nearly repeats another of its site and language. */
export type Duplicate = {
  readonly side: Side;
  readonly id: string;
  /** The id of the one that it repeats. */
  readonly original: string;
  /** The share of their pairs of neighbouring words that both have, boilerplate aside: from 0.8 to 1. */
  readonly similarity: number;
};

/** What the job made of its documents. */
export interface Conclusion {
  /** Whether the sentences of mates line up. Unknown where no pair shows it. */
  readonly kind: PairKind | 'unknown';
  /** The share of the smaller side that has a mate, found or not. */
  readonly matedShare: number;
  /** With a model: whether it was trained on texts like these. */
  readonly modelFits?: boolean;
}

export interface Result extends Alignment {
  readonly duplicates: readonly Duplicate[];
  readonly conclusion: Conclusion;
}

export function leftOver(
  documents: Sides<readonly Document[]>,
  pairs: readonly Sides<Document>[],
): Sides<Document[]> {
  return bothSides((side) => {
    const used = new Set(pairs.map((pair) => pair[side]));
    return documents[side].filter((document) => !used.has(document));
  });
}

export function splitAtThreshold(
  documents: Sides<readonly Document[]>,
  found: readonly Match[],
  threshold: number,
): Alignment {
  const ranked = found.toSorted((a, b) => b.score - a.score);
  const matches = ranked.filter(({ score }) => score >= threshold);
  return { matches, belowThreshold: ranked.slice(matches.length), unmatched: leftOver(documents, matches) };
}
