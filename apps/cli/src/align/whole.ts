import { bothSides, SIDES } from '@isogloss/core';
import { alignSegments, alignSite, matchTable, segmentTable } from '@isogloss/pipeline';
import type { Invocation } from '../invocation.js';
import { writeReport } from '../report-flag.js';
import { segmentSettings } from '../segment-flags.js';
import { type Request, saveByProducts } from './request.js';

/** Any source may go with any target. */
export async function alignWhole(invocation: Invocation, request: Request): Promise<void> {
  const { paths, flags, languages, dictionary, tokenizer, reviewed, options } = request;
  const positions = bothSides(() => new Map<string, number>());
  const [sources, targets] = SIDES.map(async function* (side) {
    for await (const document of invocation.documents(
      paths[side],
      languages[side],
      flags[`${side}Vectors`],
    )) {
      positions[side].set(document.id, positions[side].size);
      yield document;
    }
  });
  const alignment = await alignSite(sources, targets, options);
  const { matches, unmatched } = alignment;
  if (flags.segments) {
    const segments = await alignSegments(matches, {
      ...invocation.run,
      ...segmentSettings(flags),
      languages,
      dictionary,
      tokenizer,
    });
    await invocation.write(segmentTable(segments, languages));
    // A table of sentences does not show which documents are missing from it.
    const left = SIDES.filter((side) => unmatched[side].length > 0).map(
      (side) => ` No mate for ${unmatched[side].length} in ${languages[side]}: ${firstIds(unmatched[side])}.`,
    );
    invocation.note(
      `Pairs of sentences: ${segments.length}. Pairs of documents: ${matches.length}.${left.join('')}`,
    );
  } else {
    const placed = matches.map((match) => ({
      ...match,
      ...bothSides((side) => ({ ...match[side], position: positions[side].get(match[side].id) })),
    }));
    await invocation.write(matchTable(placed, languages));
  }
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

function firstIds(documents: readonly { readonly id: string }[], most = 5): string {
  return (
    documents
      .slice(0, most)
      .map(({ id }) => id)
      .join(', ') + (documents.length > most ? ', …' : '')
  );
}
