import { type Document, IsoglossError } from '@isogloss/core';
import { createInput, inMemory } from '../input/create.js';
import { blamed } from '../input/fault.js';
import { hasExtension } from '../input/names.js';
import { Tally } from '../input/tally.js';
import { csvReader, tsvReader } from '../readers/tables/delimited.js';
import { jsonlReader } from '../readers/tables/jsonl.js';
import type { DocumentFileOptions } from './document-file.js';

/** The documents in a CSV, TSV or JSON Lines file that is held in memory. Each id is `name`, a slash and the record's own. */
export async function readCollectionFile(
  name: string,
  bytes: Uint8Array,
  options: DocumentFileOptions = {},
): Promise<Document[]> {
  const reader = [csvReader, tsvReader, jsonlReader]
    .map((plugin) => plugin.create())
    .find(({ extensions }) => hasExtension(name, extensions));
  if (reader?.documents === undefined)
    throw new IsoglossError('input', 'This is not a table of documents.', { place: { file: name } });
  const tally = new Tally(options);
  const input = await createInput(inMemory(name, bytes), options, tally);
  const documents: Document[] = [];
  try {
    for await (const { id = documents.length + 1, text, url } of reader.documents(input))
      documents.push({ id: `${name}/${id}`, text, url });
  } catch (error) {
    throw blamed(error, input);
  }
  tally.report();
  return documents;
}
