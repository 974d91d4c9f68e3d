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

/** A row of the sentence editor. A sentence with no mate has '' on the other side. */
export interface ReviewSentences extends Sides<string> {
  /** The ids of its two documents. */
  readonly ids: Sides<string>;
  /** The probability that the pair is right. */
  readonly score: number;
  /** Why it stays out of the memory, whatever its score, until it is confirmed. */
  readonly doubt?: string;
  /** For a unit of an existing memory: its other columns, which are written back. */
  readonly cells?: Readonly<Record<string, string>>;
}

/** What a review page shows. Ids are unique on each side. */
export interface Review {
  /** The page's heading, and the start of the names of the files that it saves. */
  readonly name?: string;
  readonly languages: Sides<string>;
  /** One to one, on both sides of the threshold. */
  readonly pairs: readonly ReviewPair[];
  /** Further documents. Those that are in a pair too are shown once. */
  readonly unmatched?: Sides<readonly Document[]>;
  /** Where the slider starts. The default is 0.5. */
  readonly threshold?: number;
  /** Decisions of earlier rounds, by id. The page exports them again. Of two on one pair, the later holds. */
  readonly decisions?: readonly ReviewDecision[];
  /** Every sentence of some pairs of documents, pair by pair and in the order of the text. */
  readonly sentences?: readonly ReviewSentences[];
  /** The least probability of a pair of sentences that goes into the memory. The default is 0.5. */
  readonly sentenceThreshold?: number;
  /** What the reviewer should know of how the result came about. */
  readonly notes?: readonly string[];
}
