import { parse } from 'node:path';
import { writeFileAtomic } from '@isogloss/formats';
import {
  type Alignment,
  type AlignmentReportOptions,
  alignmentReport,
  alignSegments,
  reviewOf,
  type Segment,
  type SegmentOptions,
} from '@isogloss/pipeline';
import type { Review } from '@isogloss/report';
import { Option } from 'commander';
import type { Invocation } from './invocation.js';

export function reportOption(): Option {
  return new Option('--report <file>', 'also write an HTML page on which to review and mend the result');
}

interface ReportOptions extends AlignmentReportOptions {
  readonly allPaired?: boolean;
  readonly written?: WrittenSegments;
}

export async function writeReport(
  invocation: Invocation,
  path: string,
  alignment: Alignment,
  { allPaired, threshold = allPaired ? 0 : undefined, written, ...options }: ReportOptions,
): Promise<void> {
  if (written !== undefined)
    return writeSentenceReport(
      invocation,
      path,
      await reviewOf(alignment, { ...options, threshold }),
      written,
    );
  await writeFileAtomic(path, await alignmentReport(alignment, { ...options, threshold }));
  invocation.note(`Open ${path} in a browser to review the pairs, and give what it exports to --pairs.`);
}

/** The pairs of sentences that a command wrote, and how it found them. */
export interface WrittenSegments {
  readonly options: SegmentOptions & Invocation['run'];
  readonly segments: readonly Segment[];
}

/** The editor shows every sentence, also those that were not written, so the documents are aligned again for it. */
export async function writeSentenceReport(
  { note }: Invocation,
  path: string,
  review: Review,
  { options, segments }: WrittenSegments,
): Promise<void> {
  const { threshold: sentenceThreshold = 0.5, context } = options;
  const everything = { threshold: 0, keepUnpaired: true, dropRepeats: false, dropCopies: false };
  const pairs = review.pairs.filter(({ score }) => score >= (review.threshold ?? 0.5));
  const rows = await alignSegments(pairs, {
    ...options,
    ...everything,
    context: { ...context, note: () => {} },
  });
  const placeOf = ({ ids, starts }: Segment): string => JSON.stringify([ids, starts]);
  const written = new Set(segments.map(placeOf));
  const sentences = rows.map((row) =>
    row.score < sentenceThreshold || row.score === 0 || written.has(placeOf(row))
      ? row
      : { ...row, doubt: 'dropped as a repeat or a copy' },
  );
  const { editorPage } = await import('@isogloss/web');
  await writeFileAtomic(
    path,
    await editorPage({ ...review, name: parse(path).name, sentences, sentenceThreshold }),
  );
  note(`Open ${path} in a browser to mend the sentences, and to save the memory.`);
}
