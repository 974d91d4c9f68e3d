import type { MarkedText } from '@isogloss/core';
import { definePlugin, type Input, type Reader } from '@isogloss/core';
import { fileNameOf } from '../../input/names.js';
import { LIMITS, recordTooLarge } from '../../limits.js';
import type { Paragraphs } from './paragraphs.js';

/** A reader for a format in which a file is one document, alone or in a folder. */
export function wholeFileReader(
  extensions: readonly string[],
  read: (input: Input) => Promise<MarkedText>,
): Reader {
  return {
    extensions,
    extract: async (input) => (await read(input)).text,
    extractMarked: read,
    async *documents(input) {
      const name = fileNameOf(input.name);
      yield { id: name, url: name, ...(await read(input)) };
    },
  };
}

/** Passes the pieces of a file on, up to a limit. */
export async function* withinLimit(
  pieces: AsyncIterable<string>,
  input: Input,
  limit: number = LIMITS.recordBytes,
): AsyncGenerator<string> {
  const encoder = new TextEncoder();
  let size = 0;
  for await (const piece of pieces) {
    size += encoder.encode(piece).length;
    if (size > limit) throw recordTooLarge({ file: input.name }, 'The document', limit);
    yield piece;
  }
}

export async function wholeText(input: Input, limit?: number): Promise<string> {
  let text = '';
  for await (const piece of withinLimit(input.text(), input, limit)) text += piece;
  return text.replaceAll('\r\n', '\n');
}

/** For office files, whose owners may not know of text that they cannot see. */
export function notingHiddenText(paragraphs: Paragraphs, input: Input): MarkedText {
  if (paragraphs.hadHiddenText) input.note('Its hidden text is left out.');
  return paragraphs.result();
}

export const textReader = definePlugin('reader', {
  name: 'text',
  description: 'A file of plain text as one document',
  create: (): Reader =>
    wholeFileReader(['.txt', '.text'], async (input) => ({ text: await wholeText(input), marks: [] })),
});
