import type { Sides } from '@isogloss/core';
import type { Verdict } from './review.js';

export interface PageDocument {
  readonly id: string;
  readonly text: string;
  /** How many characters were cut from the end. */
  readonly omitted: number;
}

/** Two documents, by their positions in `PageData.documents`. */
export type PagePair = Sides<number>;

export interface Candidate extends PagePair {
  readonly score: number;
  readonly evidence: readonly (readonly [source: string, target: string])[];
}

/** A review as it travels inside the page, with each text once. */
export interface PageData {
  /** Names the documents and the earlier decisions. The browser keeps new decisions under it. */
  readonly key: string;
  readonly languages: Sides<string>;
  readonly threshold: number;
  readonly documents: Sides<readonly PageDocument[]>;
  /** For each source that has any: the proposed pair, and then its runners-up. */
  readonly candidates: readonly (readonly Candidate[])[];
  readonly decisions: readonly (PagePair & { readonly decision: Verdict })[];
}
