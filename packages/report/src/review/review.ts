import type { Document, Sides } from '@isogloss/core';

export type Verdict = 'accept' | 'reject';

/** A target that a source may go with. */
export interface ReviewCandidate {
  readonly target: Document;
  /** The probability that the pair is right. */
  readonly score: number;
  /** The words to mark in the two texts, strongest first. Letter case and accents need not agree. */
  readonly evidence?: readonly Sides<string>[];
}

export interface ReviewPair extends ReviewCandidate {
  readonly source: Document;
  readonly runnersUp?: readonly ReviewCandidate[];
}

export interface ReviewDecision extends Sides<string> {
  readonly decision: Verdict;
}

/** What a review page shows. Ids are unique on each side. */
export interface Review {
  readonly languages: Sides<string>;
  /** One to one, on both sides of the threshold. */
  readonly pairs: readonly ReviewPair[];
  /** Further documents. Those that are in a pair too are shown once. */
  readonly unmatched?: Sides<readonly Document[]>;
  /** Where the slider starts. The default is 0.5. */
  readonly threshold?: number;
  /** Decisions of earlier rounds, by id. The page exports them again. Of two on one pair, the later holds. */
  readonly decisions?: readonly ReviewDecision[];
}
