import { basename } from 'node:path';
import { definePlugin, type Input, type Reader } from '@isogloss/core';
import { LIMITS, recordTooLarge } from '../../limits.js';

/** A reader for a format in which a file is one document, alone or in a folder. */
export function wholeFileReader(
  extensions: readonly string[],
  extract: (input: Input) => Promise<string>,
): Reader {
  return {
    extensions,
    extract,
    async *documents(input) {
      const name = basename(input.name);
      yield { id: name, url: name, text: await extract(input) };
    },
  };
}

/** Passes the pieces of a file on, up to the limit for one record. */
export async function* withinLimit(pieces: AsyncIterable<string>, input: Input): AsyncGenerator<string> {
  let size = 0;
  for await (const piece of pieces) {
    size += Buffer.byteLength(piece);
    if (size > LIMITS.recordBytes) throw recordTooLarge({ file: input.name }, 'The document');
    yield piece;
  }
}

export const textReader = definePlugin('reader', {
  name: 'text',
  description: 'A file of plain text or Markdown as one document',
  create: (): Reader =>
    wholeFileReader(['.txt', '.text', '.md', '.markdown'], async (input) => {
      let text = '';
      for await (const piece of withinLimit(input.text(), input)) text += piece;
      return text.replaceAll('\r\n', '\n');
    }),
});
