import { stat } from 'node:fs/promises';
import type { Document } from '@isogloss/core';
import { isStream } from '@isogloss/formats';
import { findLanguages, keepLanguage, orderByLanguage, sortByLanguage } from '@isogloss/pipeline';
import type { Invocation } from '../invocation.js';
import type { AlignFlags } from './flags.js';
import { checksLanguages, isOneHeap } from './one-heap.js';
import { withoutForeignPages } from './web-pages.js';

/** The documents of each language. The first language is the source. */
export interface Collections {
  readonly languages: readonly string[];
  readonly documents: readonly (readonly Document[])[];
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
  const isMixed = await isOneHeap(paths, given, flags);
  async function read(index: number, language?: string): Promise<Document[]> {
    const path = paths[Math.min(index, paths.length - 1)];
    const found = invocation.documents(path, language, vectors[index]);
    const isOwnPath = !isMixed && (index === 0 || given?.length === paths.length);
    const documents: Document[] = [];
    for await (const document of given && language && isOwnPath && checksLanguages(given, flags)
      ? withoutForeignPages(found, language, given, note)
      : found)
      documents.push(document);
    return documents;
  }

  const isReadOnce = isMixed && (await isStream(paths[0]));
  const first = await read(0, isReadOnce ? undefined : given?.[0]);
  // A crawl that states the language of each page has been sorted by its reader.
  const isSorted =
    given !== undefined && !isReadOnce && first.every(({ language }) => language !== undefined);
  if (isMixed && !isSorted) {
    const languages = given ?? (await findLanguages([first], note));
    return { languages, documents: await sortByLanguage(first, languages, note) };
  }
  if (given !== undefined && given.length > paths.length && !isMixed) {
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
  const stats = await Promise.all(paths.map((path) => stat(path).catch(() => undefined)));
  const areFiles = all.map(
    (documents, index) =>
      stats[index]?.isDirectory() === true && documents.every(({ group }) => group === undefined),
  );
  // A model tells by itself when records are not in its languages.
  if (!flags.languageCheck || (flags.model !== undefined && !areFiles.includes(true)))
    return { languages, documents: all };
  const documents: (readonly Document[])[] = [];
  for (const [index, from] of (await orderByLanguage(all, languages, note)).entries()) {
    const others = index === 0 ? languages.slice(1) : [languages[0]];
    documents.push(
      areFiles[from] ? await keepLanguage(all[from], languages[index], others, note) : all[from],
    );
  }
  return { languages, documents };
}
