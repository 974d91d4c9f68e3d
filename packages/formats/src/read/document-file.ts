import { createRegistry, type Document, IsoglossError, type Reader } from '@isogloss/core';
import { createInput, inMemory } from '../input/create.js';
import { blamed } from '../input/fault.js';
import { hasExtension } from '../input/names.js';
import { ensureReadFormat } from '../input/not-text.js';
import type { ReadOptions } from '../input/options.js';
import { Tally } from '../input/tally.js';
import { pageReaders } from '../readers/pages/index.js';

export type DocumentFileOptions = Pick<ReadOptions, 'encoding' | 'note'>;

function readers(): Reader[] {
  const registry = createRegistry(pageReaders);
  return pageReaders.map(({ name }) => registry.create('reader', name));
}

/** The extensions that `readDocumentFile` takes, each with its dot. */
export function documentExtensions(): string[] {
  return readers().flatMap(({ extensions }) => extensions);
}

/**
 * The document in a file that is held in memory. Its name picks the format, and is the document's id and URL.
 * A file that cannot be read gets an `IsoglossError`, whose message says why.
 *
 * @example
 * const { text } = await readDocumentFile(file.name, new Uint8Array(await file.arrayBuffer()));
 */
export async function readDocumentFile(
  name: string,
  bytes: Uint8Array,
  options: DocumentFileOptions = {},
): Promise<Document> {
  const reader = readers().find(({ extensions }) => hasExtension(name, extensions));
  if (reader?.extract === undefined) {
    ensureReadFormat(name);
    throw new IsoglossError('input', 'This is not a document of a known format.', {
      place: { file: name },
      remedy: `Documents end in ${documentExtensions().join(' ')}.`,
    });
  }
  const input = await createInput(inMemory(name, bytes), options, new Tally(options));
  try {
    return { id: name, url: name, text: await reader.extract(input) };
  } catch (error) {
    throw blamed(error, input);
  }
}
