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
import { writeReport } from '../report-flag.js';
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
  await invocation.write(
    flags.segments
      ? segmentTable(await segmentsOf(invocation, request, alignment), languages)
      : matchTable(alignment.matches, languages),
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
  });
}

export async function segmentsOf(
  { run, note }: Invocation,
  { flags, languages, dictionary, tokenizer }: Request,
  { matches, unmatched }: AlignResult,
): Promise<Segment[]> {
  const segments = await alignSegments(matches, {
    ...run,
    ...segmentSettings(flags),
    languages,
    dictionary,
    tokenizer,
  });
  // A table of sentences does not show which documents are missing from it.
  const left = SIDES.filter((side) => unmatched[side].length > 0).map(
    (side) => ` No mate for ${unmatched[side].length} in ${languages[side]}: ${firstIds(unmatched[side])}.`,
  );
  note(`Pairs of sentences: ${segments.length}. Pairs of documents: ${matches.length}.${left.join('')}`);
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
