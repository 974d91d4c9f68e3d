import type { Sides } from '@isogloss/core';
import type { Verdict } from '../../review/review.js';

export interface ProjectDocument {
  readonly id: string;
  readonly text: string;
  /** How many characters were cut from the end. */
  readonly omitted?: number;
}

/** Two documents, by their positions in `Project.documents`. */
export type DocumentPair = Sides<number>;

/** A `DocumentPair` as "source:target". */
export type PairKey = string;

export interface Candidate extends DocumentPair {
  readonly score: number;
  readonly evidence: readonly (readonly [source: string, target: string])[];
}

/** A line of the two columns. A sentence with no mate has '' on the other side. */
export interface Row extends Sides<string> {
  readonly pair: PairKey;
  /** The probability that the pair is right. A row that was changed by hand has none. */
  readonly score?: number;
  /** Why the row stays out of the memory until it is confirmed. */
  readonly doubt?: string;
  readonly isConfirmed?: boolean;
  /** For a unit of an existing memory: its id, properties and other languages, by column. */
  readonly cells?: Readonly<Record<string, string>>;
}

/** All that the editor shows. It is plain JSON, and never changed in place. */
export interface Project {
  readonly name: string;
  readonly languages: Sides<string>;
  /** What was dropped, guessed or ignored on the way here. */
  readonly notes: readonly string[];
  readonly documents: Sides<readonly ProjectDocument[]>;
  /** For each source that has any: the proposed pair, and then its runners-up. */
  readonly candidates: readonly (readonly Candidate[])[];
  readonly decisions: Readonly<Record<PairKey, Verdict>>;
  /** The least probability of an undecided pair of documents that is kept. */
  readonly threshold: number;
  /** The same for an unconfirmed row. */
  readonly sentenceThreshold: number;
  /** The pairs whose sentences have been aligned. A rejected pair keeps its rows, for when it is taken back. */
  readonly aligned: readonly PairKey[];
  /** The rows of one pair stand together, in the order of the text. */
  readonly rows: readonly Row[];
}

/** A pair of documents or sentences of at least this probability is not marked as doubtful. */
export const SURE = 0.9;

export function keyOf({ source, target }: DocumentPair): PairKey {
  return `${source}:${target}`;
}

export function pairOf(key: PairKey): DocumentPair {
  const [source, target] = key.split(':').map(Number);
  return { source, target };
}

export function idsOf({ documents }: Project, { source, target }: DocumentPair): Sides<string> {
  return { source: documents.source[source].id, target: documents.target[target].id };
}
