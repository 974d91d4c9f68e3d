import type { DocumentInput, Many } from '../inputs/documents.js';
import { settingOf } from '../model/training/train.js';
import { alignSite, type SiteAlignment, type SiteOptions } from './align-site.js';

export type PairKind = 'translations' | 'comparable';

/** What the job made of its documents. */
export interface Conclusion {
  /** Whether the sentences of mates line up. Unknown where no pair shows it. */
  readonly kind: PairKind | 'unknown';
  /** The share of the smaller side that has a mate. */
  readonly matedShare: number;
  /** With a model: whether it was trained on texts like these. */
  readonly modelFits?: boolean;
}

export type AlignJobOptions = SiteOptions & { readonly signal?: AbortSignal };

export interface AlignResult extends SiteAlignment {
  readonly conclusion: Conclusion;
}

/** Pairs up two collections one to one, each pair with the probability that it is right. */
export async function align(
  sources: Many<DocumentInput>,
  targets: Many<DocumentInput>,
  { signal, ...options }: AlignJobOptions,
): Promise<AlignResult> {
  signal?.throwIfAborted();
  if (options.model === undefined) {
    const { context } = settingOf(options).setting;
    const progress: typeof context.progress = (...report) => {
      context.progress(...report);
      signal?.throwIfAborted();
    };
    options = { ...options, context: { ...context, progress } };
  }
  const found = await alignSite(sources, targets, options);
  const { matches, belowThreshold, unmatched } = found;
  const expected = [...matches, ...belowThreshold].reduce((sum, { score }) => sum + score, 0);
  const smaller = matches.length + Math.min(unmatched.source.length, unmatched.target.length);
  return { ...found, conclusion: { kind: 'unknown', matedShare: expected / Math.max(1, smaller) } };
}
