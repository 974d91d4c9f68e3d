import { type Choice, choiceSchema, type Executor, type Link, parseOptions, z } from '@isogloss/core';
import type { Many } from '../inputs/documents.js';

const PAIR_KINDS = ['translations', 'comparable'] as const;

/** Translations say the same, sentence by sentence. Comparable documents only treat the same thing. */
export type PairKind = (typeof PAIR_KINDS)[number];

export const alignSchema = z.object({
  /** Says that every document of the smaller side has a mate. */
  allPaired: z.boolean().default(false),
  /** The least probability of a pair that is listed. The default is 0.5, or 0 with `allPaired`. */
  threshold: z.number().min(0).max(1).optional(),
  /** Decisions by id, "accept" or "reject". Accepted pairs are kept, and rejected ones never proposed. */
  reviewed: z.custom<Many<Link>>().default([]),
  /** Scores every pair in full, however large the job. */
  exact: z.boolean().default(false),
  /** Overrides what the job concludes about the kind of its pairs. */
  expect: z.enum(PAIR_KINDS).optional(),
  /** What solves the one-to-one assignment. The default is `flow`. */
  matcher: choiceSchema.default('flow'),
  /** Shares out a large job in blocks, with the same result. Its hosts need the model's plugins. It stays open. */
  executor: z
    .custom<Executor>((value) => typeof (value as Partial<Executor> | null)?.run === 'function')
    .optional(),
  /** Stops the call, which then rejects with the signal's reason. */
  signal: z.instanceof(AbortSignal).optional(),
});

export interface AlignOptions extends Readonly<z.input<typeof alignSchema>> {}

/** The options that are plain data, checked, with their defaults. */
export type AlignSettings = {
  readonly allPaired: boolean;
  readonly threshold: number;
  readonly exact: boolean;
  readonly expect?: PairKind;
  readonly matcher: Choice;
};

export function parseAlignOptions(options: AlignOptions): {
  settings: AlignSettings;
  reviewed: Many<Link>;
  executor?: Executor;
} {
  const {
    reviewed,
    executor,
    signal: _,
    threshold,
    ...rest
  } = parseOptions(alignSchema, options, 'alignment');
  return { settings: { ...rest, threshold: threshold ?? (rest.allPaired ? 0 : 0.5) }, reviewed, executor };
}
