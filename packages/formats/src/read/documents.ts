import type { Document } from '@isogloss/core';
import { chooseReader } from '../input/choose.js';
import type { ReadOptions } from '../input/options.js';
import { Tally } from '../input/tally.js';
import { Captures } from './captures.js';
import { readFolder } from './folder.js';
import { Ids } from './ids.js';
import { recordsOf } from './records.js';
import { isFolder } from './walk.js';

/** Streams the documents of a file, a folder, a pipe or `-`. One without an id gets its number. */
export async function* readDocuments(path: string, options: ReadOptions = {}): AsyncIterable<Document> {
  const tally = new Tally(options);
  // warc2text splits a page of several languages into a document for each, under one address.
  const idsByLanguage = new Map<string | undefined, Ids>();
  const captures = new Captures();
  const records = (await isFolder(path))
    ? readFolder(path, options, tally)
    : recordsOf(path, options, tally, (input) => chooseReader('documents', input, options).documents(input));
  let isEmpty = true;
  for await (const { record, number, file } of records) {
    isEmpty = false;
    const { text, url, group, marks, line, web, language, position = number - 1 } = record;
    const own = web === undefined || url === undefined ? record.id : captures.idOf(url, text);
    if (own === undefined && record.id !== undefined) {
      tally.leaveOut({ file, line }, 'fetched before');
      continue;
    }
    const scope = options.provenance ? language : undefined;
    const ids = idsByLanguage.get(scope) ?? new Ids(tally);
    idsByLanguage.set(scope, ids);
    const id = ids.claim(own, number, { file, line });
    if (id === undefined) continue;
    yield {
      id,
      text,
      ...(url !== undefined && { url }),
      ...(group !== undefined && { group }),
      ...(options.marks && marks && { marks }),
      ...(web && { web }),
      ...(options.provenance && { position, ...(language !== undefined && { language }) }),
    };
  }
  tally.report();
  if (isEmpty) tally.noteEmpty([path], 'documents');
}

/** Streams every line, blank ones too. A line that is skipped comes as a blank one, so that none shifts. */
export async function* readLines(path: string, options: ReadOptions = {}): AsyncIterable<string> {
  const tally = new Tally(options);
  let [count, blanks] = [0, 0];
  for await (const { record } of recordsOf(path, options, tally, (input) => input.lines())) {
    for (count++; count < record.line; count++, blanks++) yield '';
    yield record.text;
  }
  for (; blanks < tally.rejected; blanks++) yield '';
  tally.report();
  if (count === 0) tally.noteEmpty([path], 'lines');
}
