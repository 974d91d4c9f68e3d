import { join } from 'node:path';
import {
  type Choice,
  type DocumentRecord,
  type Input,
  IsoglossError,
  isIsoglossError,
  type MarkedText,
  type Reader,
} from '@isogloss/core';
import { builtIn, chooseReader, readerNamed, readersOf } from '../input/choose.js';
import { hasExtension } from '../input/names.js';
import { ensureReadFormat, unreadFormat } from '../input/not-text.js';
import type { ReadOptions } from '../input/options.js';
import type { Tally } from '../input/tally.js';
import { isLanguage } from '../languages.js';
import { printable } from '../printable.js';
import { type CrawlFile, crawlFilesAmong, groupOf, STRAY, straysAmong } from './crawl.js';
import { contentOf, type Numbered, recordsOf } from './records.js';
import { filesUnder } from './walk.js';

/** A file that is one document, with the means to get its text. */
export interface Page {
  readonly name: string;
  readonly path: string;
  /** Nothing, if the file has been rejected. */
  read(): Promise<MarkedText | undefined>;
}

/** The documents of a crawl, if the folder holds one, and otherwise a document for each file. */
export async function* readFolder(
  folder: string,
  options: ReadOptions,
  tally: Tally,
): AsyncGenerator<Numbered<DocumentRecord>> {
  const { format, registry = builtIn } = options;
  const names = await filesUnder(folder, tally);
  const named = format === undefined ? undefined : readerNamed(format, registry);
  const crawl = crawlFilesAmong(names, named?.name);
  if (crawl.length > 0) {
    for (const name of straysAmong(names, crawl)) tally.leaveOut({ file: join(folder, name) }, STRAY);
    const wanted = crawl.filter((file) => isWanted(file, options));
    if (wanted.length === 0)
      options.note?.(printable(`${folder}: No page is in the language "${options.language}".`));
    const files = wanted.map((file) => ({
      ...file,
      group: groupOf(file, folder),
      format: format ?? file.format,
    }));
    yield* readCollections(folder, files, options, tally);
  } else if (named !== undefined && named.reader.extract === undefined) {
    yield* readCollections(
      folder,
      names.map((name) => ({ name, group: name, format })),
      options,
      tally,
    );
  } else {
    for (const [index, { name, path, read }] of pagesAmong(folder, names, options, tally).entries()) {
      const content = await read();
      if (content !== undefined)
        yield { record: { id: name, url: name, ...content }, number: index + 1, file: path };
    }
  }
}

function isWanted({ language }: CrawlFile, options: ReadOptions): boolean {
  return language === undefined || options.language === undefined || isLanguage(language, options.language);
}

/** A file of many documents. */
interface Collection {
  readonly name: string;
  readonly group: string;
  readonly format?: Choice;
  readonly language?: string;
}

/** Positions run on from file to file. An id that is only a number gets the file's name before it. */
async function* readCollections(
  folder: string,
  files: readonly Collection[],
  options: ReadOptions,
  tally: Tally,
): AsyncGenerator<Numbered<DocumentRecord>> {
  let next = 0;
  for (const { name, group, format, language } of files) {
    const [path, first] = [join(folder, name), next];
    const records = recordsOf(path, options, tally, (input) =>
      chooseReader('documents', input, { ...options, format }).documents(input),
    );
    try {
      for await (const { record, number, file } of records) {
        const isNumbered = record.id === undefined || (record.url === undefined && isCrawlFormat(format));
        const id = isNumbered ? `${name}:${record.line ?? number}` : record.id;
        const position = first + (record.position ?? number - 1);
        next = position + 1;
        yield {
          record: { ...record, id, group, position, language: record.language ?? language },
          number,
          file,
        };
      }
    } catch (error) {
      skipFile(error, path, options, tally);
    }
  }
}

function isCrawlFormat(format: Choice | undefined): boolean {
  return format === 'lett' || format === 'base64';
}

export function pagesAmong(
  folder: string,
  names: readonly string[],
  options: ReadOptions,
  tally: Tally,
): Page[] {
  const { format, registry = builtIn } = options;
  const chosen = format === undefined ? undefined : readerNamed(format, registry).reader;
  const readers = readersOf(registry).flatMap(({ reader }) => (reader.extract === undefined ? [] : [reader]));
  const pages = names.flatMap((name): Page[] => {
    const path = join(folder, name);
    const reader: Reader | undefined =
      chosen ?? readers.findLast(({ extensions }) => hasExtension(name, extensions));
    const extract = reader?.extract?.bind(reader);
    if (extract === undefined) {
      const unread = unreadFormat(name);
      const reason = unread ? `${unread.what} (${unread.remedy})` : 'not a document of a known format';
      tally.leaveOut({ file: path }, reason);
      return [];
    }
    const marked = async (input: Input): Promise<MarkedText> =>
      reader?.extractMarked?.(input) ?? { text: await extract(input), marks: [] };
    const read = (): Promise<MarkedText | undefined> =>
      contentOf(path, options, tally, marked).catch((error) => skipFile(error, path, options, tally));
    return [{ name, path, read }];
  });
  if (pages.length > 0) return pages;
  for (const name of names) ensureReadFormat(join(folder, name));
  const extensions = readers.flatMap((reader) => reader.extensions).join(' ');
  throw new IsoglossError('input', `None of the ${names.length} files in this folder is a document.`, {
    place: { file: folder },
    remedy: `A folder holds a crawl, or files that end in ${extensions}. For others, pass --input-format.`,
  });
}

/** In a folder a file is a record, so --on-error skip passes over one that cannot be read. */
function skipFile(error: unknown, file: string, { onError }: ReadOptions, tally: Tally): undefined {
  if (!isIsoglossError(error) || error.code === 'usage') throw error;
  if (onError !== 'skip') {
    if (!error.message.includes('--on-error')) error.message += ' To go on without it, pass --on-error skip.';
    throw error;
  }
  tally.reject({ file, line: error.place?.line }, error.message.replace(file, '').replace(/^(:\d+)?: /, ''));
  return undefined;
}
