import type { Input, Line } from '@isogloss/core';
import { printable } from '../printable.js';
import { chunksOf, HEAD_BYTES } from './chunks.js';
import { ensureLines, ensureText } from './not-text.js';
import type { ReadOptions } from './options.js';
import type { Tally } from './tally.js';
import { asUtf8, decode, decoderFor, ENCODING_REMEDY, givenEncoding, splitLines } from './text.js';

/** Where the bytes of an input come from: a file, a pipe or memory. */
export interface Source extends Pick<Input, 'name' | 'head' | 'beside'> {
  readonly chunks: AsyncIterable<Uint8Array>;
}

const LINES_SHOWN = 50;

export function inMemory(name: string, bytes: Uint8Array): Source {
  return {
    name,
    head: bytes.subarray(0, HEAD_BYTES),
    chunks: chunksOf(bytes),
    beside: async () => undefined,
  };
}

export async function createInput(source: Source, options: ReadOptions, tally: Tally): Promise<Input> {
  const { name: file, head, chunks, beside } = source;
  const encoding = await givenEncoding(head, options.encoding);
  const lenient = await decoderFor(encoding ?? 'utf-8', false);
  let firstLines: Line[] | undefined;

  const input: Input = {
    name: file,
    head,
    encoding,
    languages: options.languages,
    language: options.language,
    columns: options.columns,
    firstLines() {
      firstLines ??= firstLinesOf(lenient.decode(head, { stream: true }), head.length === HEAD_BYTES);
      return [...firstLines];
    },
    bytes: () => chunks,
    text(stated) {
      if (stated === undefined) ensureText(input);
      return decode(chunks, encoding ?? stated ?? 'utf-8', file);
    },
    lines() {
      ensureLines(input);
      return splitLines(lenient.encoding === 'utf-8' ? chunks : asUtf8(input.text()), file, (line) =>
        input.reject('The text is not valid UTF-8.', line, ENCODING_REMEDY),
      );
    },
    beside,
    reject: (problem, line, remedy) => tally.reject({ file, line }, problem, remedy),
    leaveOut: (reason, line) => tally.leaveOut({ file, line }, reason),
    note: (message) => options.note?.(printable(`${file}: ${message}`)),
  };
  return input;
}

/** The last line of a head that stops short is left out, unless it is all there is. */
function firstLinesOf(start: string, isCut: boolean): Line[] {
  const lines = start.split(/\r?\n/).map((text, index) => ({ text, line: index + 1 }));
  if (isCut && lines.length > 1) lines.pop();
  return lines.filter(({ text }) => text.trim() !== '').slice(0, LINES_SHOWN);
}
