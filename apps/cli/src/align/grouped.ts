import { rm } from 'node:fs/promises';
import { bothSides, type Document, SIDES, type Sides } from '@isogloss/core';
import { readMatrix } from '@isogloss/formats';
import {
  alignGroups,
  matchTable,
  readCrawl,
  readGroups,
  segmentTable,
  withVectors,
} from '@isogloss/pipeline';
import type { Invocation } from '../invocation.js';
import { segmentSettings } from '../segment-flags.js';
import { checksLanguages, isOneHeap } from './one-heap.js';
import { type Request, saveByProducts } from './request.js';
import { withoutForeignPages } from './web-pages.js';
import { alignWhole } from './whole.js';

/** A source may go only with a target of its own host or file. */
export async function alignGrouped(
  invocation: Invocation,
  request: Request,
  paths: readonly string[],
  groupBy: 'host' | 'file',
): Promise<void> {
  const { flags, languages, options } = request;
  const isFile = flags.output !== undefined && flags.output !== '-' && !flags.output.startsWith('/dev/');
  const ownWork = flags.work === undefined && isFile ? `${flags.output}.isogloss-work` : undefined;
  // A review page holds every document, so it needs them in memory. An encoder stays on this thread.
  const isInMemory = (flags.report ?? flags.encoder) !== undefined;
  const work = isInMemory ? undefined : (flags.work ?? ownWork);
  const { source: sources, target: targets } = await sidesOf(invocation, request, paths, groupBy, work);
  if (isInMemory)
    return alignWhole(invocation, request, {
      source: await gathered(sources),
      target: await gathered(targets),
    });
  const segments = flags.segments ? segmentSettings(flags) : undefined;
  const found = await alignGroups(sources, targets, { ...options, segments, work });
  try {
    await invocation.write(
      flags.segments ? segmentTable(found.segments(), languages) : matchTable(found.matches(), languages),
    );
    await saveByProducts(invocation, flags, found.duplicates(), found.model);
  } finally {
    found.close();
  }
  if (ownWork !== undefined) await rm(ownWork, { recursive: true, force: true });
}

async function sidesOf(
  { reading, note }: Invocation,
  { flags, languages }: Request,
  paths: readonly string[],
  groupBy: 'host' | 'file',
  work: string | undefined,
): Promise<Sides<AsyncIterable<Document>>> {
  const options = { ...reading, languages, groupBy };
  const tags = SIDES.map((side) => languages[side]);
  if (await isOneHeap(paths, tags, flags)) return readCrawl(paths[0], { ...options, work });
  return bothSides(async function* (side) {
    const language = languages[side];
    const documents = readGroups(paths[SIDES.indexOf(side)], { ...options, language, provenance: true });
    const vectors = flags[`${side}Vectors`];
    if (vectors !== undefined)
      yield* withVectors(
        documents,
        await readMatrix(vectors, { format: flags.vectorsFormat, note }),
        vectors,
      );
    else
      yield* checksLanguages(tags, flags) ? withoutForeignPages(documents, language, tags, note) : documents;
  });
}

async function gathered(documents: AsyncIterable<Document>): Promise<Document[]> {
  const all: Document[] = [];
  for await (const document of documents) all.push(document);
  return all;
}
