import { bothSides, type Context, SIDES, type Sides } from '@isogloss/core';
import { readMemoryFile } from '@isogloss/formats/browser';
import { align, alignSegments, clean, reviewOf } from '@isogloss/pipeline/browser';
import type { Review, ReviewPair, ReviewSentences } from '@isogloss/report';
import { counted } from '@isogloss/report/editor';
import { EVERY_SENTENCE } from './align-sentences.js';
import type { AppTools, Job, ReadMemory } from './api.js';
import { contextFor } from './context.js';

/** How many of a memory's units stand for it among the documents. */
const UNITS_SHOWN = 100;

export const run: AppTools['run'] = async (job, onProgress) => {
  const { languages, documents, memories } = job;
  const notes: string[] = [];
  const context = contextFor(onProgress, notes);
  let review: Review =
    documents.source.length > 0 ? await alignDocuments(job, context) : { languages, pairs: [] };
  for (const memory of memories) {
    const { pair, sentences } = await checkMemory(memory, languages, context);
    review = {
      ...review,
      pairs: [...review.pairs, pair],
      sentences: sentences.concat(review.sentences ?? []),
    };
  }
  return { ...review, notes };
};

/** The same two steps as `isogloss align --segments`. */
async function alignDocuments({ languages, documents }: Job, context: Context): Promise<Review> {
  context.progress('Pairing the documents', 0, 1);
  const alignment = await align(documents.source, documents.target, { languages, context });
  const sentences = await alignSegments(alignment.matches, { ...EVERY_SENTENCE, languages, context });
  const hasRivals = SIDES.some((side) => documents[side].length > 1);
  const model = hasRivals ? await alignment.model() : undefined;
  return { ...(await reviewOf(alignment, { languages, model })), sentences };
}

/** A memory takes the place of a pair of documents, and its units are that pair's rows. */
async function checkMemory(
  { id, content }: ReadMemory,
  languages: Sides<string>,
  context: Context,
): Promise<{ pair: ReviewPair; sentences: ReviewSentences[] }> {
  const memory = await readMemoryFile(id, new Uint8Array(await content.arrayBuffer()), {
    languages,
    note: context.note,
  });
  const units = [...memory.parts()].flatMap(({ unit }) => unit ?? []);
  const ids = bothSides(() => id);
  const sentences = [...(await clean(memory, { context })).rows()].flatMap(
    ({ source, target, score = 0, reason }, at) => {
      if (`${source}${target}`.trim() === '') return [];
      const { cells, unfinished } = units[at];
      const others = Object.entries(cells).flatMap(([column, cell]) =>
        cell === undefined || column === 'source' || column === 'target'
          ? []
          : [[column, String(cell)] as const],
      );
      return {
        ids,
        source,
        target,
        score,
        doubt: unfinished ?? (reason || undefined),
        cells: Object.fromEntries(others),
      };
    },
  );
  if (sentences.length < units.length)
    context.note(
      `Left out ${counted(units.length - sentences.length, 'unit')} of ${id} with no text in either language.`,
    );
  const shown = sentences.slice(0, UNITS_SHOWN);
  return {
    pair: { ...bothSides((side) => ({ id, text: shown.map((row) => row[side]).join('\n') })), score: 1 },
    sentences,
  };
}
