import { bothSides, type Link, type Sides } from '@isogloss/core';
import type { Review, ReviewPair } from '@isogloss/report';
import type { Alignment, Match } from '../../align/alignment.js';
import { resolveReview } from '../../align/review.js';

import type { Model } from '../model.js';
import { evidenceFor } from './evidence.js';

/** Explaining is most of the work, so the runners-up of a pair as likely as this go unmarked. */
const SURE = 0.9;

export interface AlignmentReportOptions {
  readonly languages: Sides<string>;
  /** Marks the words behind each pair. */
  readonly model?: Model;
  /** The decisions that the alignment was given. The page exports them again, with the new ones. */
  readonly reviewed?: readonly Link[];
  /** Where the page's slider starts. The default is 0.5. */
  readonly threshold?: number;
}

/** An alignment as the review page and the web app show it, with the words behind each pair. */
export async function reviewOf(
  { matches, belowThreshold, unmatched }: Alignment,
  options: AlignmentReportOptions,
): Promise<Review> {
  const { languages, model, reviewed = [], threshold } = options;
  const pairs = [...matches, ...belowThreshold];
  const documents = bothSides((side) => [...matches.map((match) => match[side]), ...unmatched[side]]);
  const { accepted, ignored } = resolveReview(reviewed, documents);
  const mates = new Map(accepted.map(({ source, target }) => [source.id, target.id]));
  const gone = new Set(ignored.map(({ source, target }) => JSON.stringify([source, target])));
  return {
    languages,
    pairs: model === undefined ? pairs : await withEvidence(pairs, model),
    unmatched,
    threshold,
    decisions: reviewed
      .filter(({ source, target }) => !gone.has(JSON.stringify([source, target])))
      .map(({ source, target }) => ({
        source,
        target,
        decision: mates.get(source) === target ? 'accept' : 'reject',
      })),
  };
}

async function withEvidence(matches: readonly Match[], model: Model): Promise<ReviewPair[]> {
  const marked = matches.flatMap((match) =>
    [match, ...(match.score < SURE ? match.runnersUp : [])].map((candidate) => ({
      candidate,
      source: match.source,
      target: candidate.target,
    })),
  );
  const found = await evidenceFor(
    model,
    marked.map(({ source, target }) => ({ source, target })),
  );
  const evidence = new Map(marked.map(({ candidate }, at) => [candidate, found[at]]));
  return matches.map((match) => ({
    ...match,
    evidence: evidence.get(match),
    runnersUp: match.runnersUp.map((other) => ({ ...other, evidence: evidence.get(other) })),
  }));
}
