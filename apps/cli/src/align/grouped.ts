import { rm } from 'node:fs/promises';
import { type Document, SIDES, type Sides } from '@isogloss/core';
import { readMatrix } from '@isogloss/formats';
import { alignGroups, matchTable, readGroups, segmentTable, withVectors } from '@isogloss/pipeline';
import type { Invocation } from '../invocation.js';
import { segmentSettings } from '../segment-flags.js';
import type { Placed } from './collections.js';
import { type Request, saveByProducts } from './request.js';
import { alignWhole } from './whole.js';

/** A source may go only with a target of its own host or file. */
export async function alignGrouped(
  invocation: Invocation,
  request: Request,
  paths: Sides<string>,
  groupBy: 'host' | 'file',
): Promise<void> {
  const { flags, languages, options } = request;
  const [sources, targets] = SIDES.map(async function* (side) {
    const documents = readGroups(paths[side], {
      ...invocation.reading,
      language: languages[side],
      languages,
      groupBy,
    });
    const vectors = flags[`${side}Vectors`];
    yield* vectors === undefined ? documents : withVectors(documents, await readMatrix(vectors), vectors);
  });
  // A review page holds every document, so it needs them in memory.
  if (flags.report !== undefined)
    return alignWhole(invocation, request, { source: await placed(sources), target: await placed(targets) });
  const isFile = flags.output !== undefined && flags.output !== '-' && !flags.output.startsWith('/dev/');
  const ownWork = flags.work === undefined && isFile ? `${flags.output}.isogloss-work` : undefined;
  const segments = flags.segments ? segmentSettings(flags) : undefined;
  const found = await alignGroups(sources, targets, { ...options, segments, work: flags.work ?? ownWork });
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

async function placed(documents: AsyncIterable<Document>): Promise<Placed[]> {
  const all: Placed[] = [];
  for await (const document of documents) all.push({ ...document, position: all.length });
  return all;
}
