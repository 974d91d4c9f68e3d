import { type Document, SIDES, type Sides } from '@isogloss/core';
import {
  type AlignResult,
  align,
  alignSegments,
  matchTable,
  type Segment,
  segmentTable,
} from '@isogloss/pipeline';
import type { Invocation } from '../invocation.js';
import { type WrittenSegments, writeReport } from '../report-flag.js';
import { segmentSettings } from '../segment-flags.js';
import { type Request, saveByProducts } from './request.js';

/** Aligns documents that are all in memory. */
export async function alignWhole(
  invocation: Invocation,
  request: Request,
  documents: Sides<readonly Document[]>,
): Promise<void> {
  const { flags, languages, reviewed, options } = request;
  const alignment = await align(documents.source, documents.target, {
    ...options,
    grouped: flags.groupBy !== undefined,
  });
  const segments = flags.segments ? await segmentsOf(invocation, request, alignment) : undefined;
  await invocation.write(
    segments ? segmentTable(segments, languages) : matchTable(alignment.matches, languages),
  );
  await saveByProducts(invocation, flags, alignment.duplicates, alignment.model);
  if (flags.report === undefined) return;
  const { allPaired, threshold } = flags;
  await writeReport(invocation, flags.report, alignment, {
    languages,
    reviewed,
    model: await alignment.model(),
    allPaired,
    threshold,
    written: segments && { segments, options: segmentOptions(invocation, request) },
  });
}

function segmentOptions(
  { run, encoder }: Invocation,
  { flags, languages, dictionary, tokenizer }: Request,
): WrittenSegments['options'] {
  return { ...run, ...segmentSettings(flags), languages, dictionary, tokenizer, encoder };
}

export async function segmentsOf(
  invocation: Invocation,
  request: Request,
  { matches, unmatched }: AlignResult,
): Promise<Segment[]> {
  const segments = await alignSegments(matches, segmentOptions(invocation, request));
  // A table of sentences does not show which documents are missing from it.
  const left = SIDES.filter((side) => unmatched[side].length > 0).map(
    (side) =>
      ` No mate for ${unmatched[side].length} in ${request.languages[side]}: ${firstIds(unmatched[side])}.`,
  );
  const paired = segments.filter(({ source, target }) => source !== '' && target !== '');
  invocation.note(
    `Pairs of sentences: ${paired.length}. Pairs of documents: ${matches.length}.${left.join('')}`,
  );
  return segments;
}

function firstIds(documents: readonly { readonly id: string }[], most = 5): string {
  return (
    documents
      .slice(0, most)
      .map(({ id }) => id)
      .join(', ') + (documents.length > most ? ', …' : '')
  );
}
