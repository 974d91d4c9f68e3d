import { stat } from 'node:fs/promises';
import { canonicalLanguage, type Document } from '@isogloss/core';
import { findLanguages, keepLanguage, orderByLanguage, sortByLanguage } from '@isogloss/pipeline';
import type { Invocation } from '../invocation.js';
import type { AlignFlags } from './flags.js';

/** `position` is the document's number in its file or folder, from 0, whatever is set aside before it. */
export type Placed = Document & { readonly position: number };

/** The documents of each language. The first language is the source. */
export interface Collections {
  readonly languages: readonly string[];
  readonly documents: readonly (readonly Placed[])[];
}

/** Reads a file or folder for each language, or one that has them all, or the sources and one that has all the rest. */
export async function readCollections(
  invocation: Invocation,
  paths: readonly string[],
  given: readonly string[] | undefined,
  flags: AlignFlags,
): Promise<Collections> {
  const { note } = invocation;
  const vectors = [flags.sourceVectors, flags.targetVectors];
  async function read(index: number, language?: string): Promise<Placed[]> {
    const documents: Placed[] = [];
    const path = paths[Math.min(index, paths.length - 1)];
    for await (const document of invocation.documents(path, language, vectors[index]))
      documents.push({ ...document, position: documents.length });
    return documents;
  }

  // The reader says what is wrong with a path.
  const stats = await Promise.all(paths.map((path) => stat(path, { bigint: true }).catch(() => undefined)));
  const isOneHeap = stats
    .slice(1)
    .every((each) => each !== undefined && each.dev === stats[0]?.dev && each.ino === stats[0].ino);
  const needsNoSorting =
    !flags.languageCheck ||
    vectors.some(Boolean) ||
    (given && new Set(given.map(canonicalLanguage)).size === 1);
  const first = await read(0, given?.[0]);
  // A crawl states the language of each page, so its reader has done the sorting.
  const isCrawl = given !== undefined && first.every(({ group }) => group !== undefined);
  if (isOneHeap && !isCrawl && !(needsNoSorting && paths.length > 1)) {
    const languages = given ?? (await findLanguages([first], note));
    return { languages, documents: await sortByLanguage(first, languages, note) };
  }
  if (given !== undefined && given.length > paths.length && !isCrawl) {
    const [source, ...targets] = given;
    const sources = await keepLanguage(first, source, targets, note);
    return {
      languages: given,
      documents: [sources, ...(await sortByLanguage(await read(1), targets, note))],
    };
  }

  const all = [first];
  for (let index = 1; index < (given ?? paths).length; index++) all.push(await read(index, given?.[index]));
  const languages = given ?? (await findLanguages(all, note));
  // The records of a file were put there by a program, and may be millions, so only a folder's files are each checked.
  const areFiles = all.map(
    (documents, index) =>
      stats[index]?.isDirectory() === true && documents.every(({ group }) => group === undefined),
  );
  // A model tells by itself when records are not in its languages.
  if (!flags.languageCheck || (flags.model !== undefined && !areFiles.includes(true)))
    return { languages, documents: all };
  const documents: (readonly Placed[])[] = [];
  for (const [index, from] of (await orderByLanguage(all, languages, note)).entries()) {
    const others = index === 0 ? languages.slice(1) : [languages[0]];
    documents.push(
      areFiles[from] ? await keepLanguage(all[from], languages[index], others, note) : all[from],
    );
  }
  return { languages, documents };
}
