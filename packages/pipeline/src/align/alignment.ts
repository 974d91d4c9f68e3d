import type { Assignment } from '@isogloss/alignment';
import {
  bothSides,
  type Context,
  type Document,
  type Executor,
  type Link,
  parseOptions,
  type Sides,
  z,
} from '@isogloss/core';
import {
  collectDocuments,
  contentKey,
  type DocumentInput,
  type Many,
  sortByKey,
} from '../inputs/documents.js';
import type { Keys } from '../inputs/option-keys.js';
import { counted } from '../model/notes.js';
import { type Review, resolveReview } from './review.js';

export const RUNNERS_UP = 3;

export interface AlignOptions {
  /** Says that every document of the smaller side has a mate. */
  readonly allPaired?: boolean;
  /** The least probability of a pair that is listed. The default is 0.5, or 0 with `allPaired`. */
  readonly threshold?: number;
  /** Decisions by id, "accept" or "reject". Accepted pairs are kept, and rejected ones never proposed. */
  readonly reviewed?: Many<Link>;
  /** Scores every pair in full, however large the job. */
  readonly exact?: boolean;
  /** Shares out a large job in blocks, with the same result. Its hosts need the model's plugins. It stays open. */
  readonly executor?: Executor;
}

export const ALIGN_KEYS: Keys<AlignOptions> = {
  allPaired: true,
  threshold: true,
  reviewed: true,
  exact: true,
  executor: true,
};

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

/** An alignment's input, checked. */
export interface AlignmentJob {
  readonly documents: Sides<readonly Document[]>;
  /** Those that are in no accepted pair, in content order. */
  readonly open: Sides<readonly Document[]>;
  readonly review: Review;
  readonly allPaired: boolean;
  readonly threshold: number;
  readonly exact: boolean;
  readonly executor?: Executor;
}

const alignOptions = z.object({
  allPaired: z.boolean().default(false),
  threshold: z.number().min(0).max(1).optional(),
  reviewed: z.custom<Many<Link>>().default([]),
  exact: z.boolean().default(false),
  executor: z
    .custom<Executor>((value) => typeof (value as Partial<Executor> | null)?.run === 'function')
    .optional(),
});

export async function prepareJob(
  inputs: Sides<Many<DocumentInput>>,
  options: AlignOptions,
): Promise<AlignmentJob> {
  const {
    allPaired,
    threshold = allPaired ? 0 : 0.5,
    reviewed,
    exact,
    executor,
  } = parseOptions(alignOptions, options, 'alignment');
  const documents = {
    source: await collectDocuments(inputs.source),
    target: await collectDocuments(inputs.target),
  };
  const links: Link[] = [];
  for await (const link of reviewed) links.push(link);
  const review = resolveReview(links, documents);
  const open = bothSides((side) => sortByKey(leftOver(documents, review.accepted)[side], contentKey));
  return { documents, open, review, allPaired, threshold, exact, executor };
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

export function matchesOf(
  { links, candidatesOf }: Assignment,
  documents: Sides<readonly Document[]>,
): Match[] {
  return links.map(({ source, target, probability }) => ({
    source: documents.source[source],
    target: documents.target[target],
    score: probability,
    runnersUp: candidatesOf(source)
      .filter((other) => other.target !== target)
      .slice(0, RUNNERS_UP)
      .map((other) => ({ target: documents.target[other.target], score: other.probability })),
  }));
}

export function finishJob(
  { documents, review, threshold }: AlignmentJob,
  found: readonly Match[],
  context: Context,
): Alignment {
  const accepted = sortByKey(review.accepted, ({ source }) => contentKey(source)).map((pair) => ({
    ...pair,
    score: 1,
    runnersUp: [],
  }));
  const ranked = [...accepted, ...found].sort((a, b) => b.score - a.score);
  const matches = ranked.filter(({ score }) => score >= threshold);
  if (matches.length === 0 && ranked.length > 0) {
    context.note(
      `No pair reaches the threshold of ${threshold}: the best of ${counted(ranked.length, 'pair')} has ` +
        `${ranked[0].score.toFixed(2)}. Lower --threshold to list them, or give --all-paired if all documents have mates.`,
    );
  }
  return { matches, belowThreshold: ranked.slice(matches.length), unmatched: leftOver(documents, matches) };
}
