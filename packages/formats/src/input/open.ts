import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import type { Input, Line } from '@isogloss/core';
import { printable } from '../printable.js';
import { HEAD_BYTES, nameOf, openBytes } from './bytes.js';
import { ensureLines, ensureText } from './not-text.js';
import type { ReadOptions } from './options.js';
import type { Tally } from './tally.js';
import { asUtf8, decode, decoderFor, ENCODING_REMEDY, splitLines } from './text.js';

export interface OpenInput extends Input {
  /** Lets go of the file and of those opened beside it, however far they were read. */
  close(): Promise<void>;
}

const LINES_SHOWN = 50;

export async function openInput(path: string, options: ReadOptions, tally: Tally): Promise<OpenInput> {
  options.onOpen?.(path);
  const { head, chunks, close } = await openBytes(path);
  const file = nameOf(path);
  const isBigEndian = head[0] === 0xfe && options.encoding?.toLowerCase() === 'utf-16';
  const encoding = isBigEndian ? 'utf-16be' : options.encoding;
  const others: OpenInput[] = [];

  const start = (): string => decoderFor(encoding ?? 'utf-8', false).decode(head, { stream: true });

  const input: OpenInput = {
    name: file,
    head,
    encoding,
    languages: options.languages,
    language: options.language,
    columns: options.columns,
    firstLines: () => firstLinesOf(start(), head.length === HEAD_BYTES),
    bytes: () => chunks,
    text(stated) {
      if (stated === undefined) ensureText(input);
      return decode(chunks, encoding ?? stated ?? 'utf-8', file);
    },
    lines() {
      ensureLines(input);
      const isUtf8 = decoderFor(encoding ?? 'utf-8').encoding === 'utf-8';
      return splitLines(isUtf8 ? chunks : asUtf8(input.text()), file, (line) =>
        input.reject('The text is not valid UTF-8.', line, ENCODING_REMEDY),
      );
    },
    async beside(name) {
      const other = isAbsolute(name) ? name : join(dirname(path), name);
      if (!existsSync(other)) return undefined;
      others.push(await openInput(other, options, tally));
      return others.at(-1);
    },
    reject: (problem, line, remedy) => tally.reject({ file, line }, problem, remedy),
    leaveOut: (reason, line) => tally.leaveOut({ file, line }, reason),
    note: (message) => options.note?.(printable(`${file}: ${message}`)),
    async close() {
      await Promise.all([close(), ...others.map((other) => other.close())]);
    },
  };
  return input;
}

/** The last line of a head that stops short is left out, unless it is all there is. */
function firstLinesOf(start: string, isCut: boolean): Line[] {
  const lines = start.split(/\r?\n/).map((text, index) => ({ text, line: index + 1 }));
  if (isCut && lines.length > 1) lines.pop();
  return lines.filter(({ text }) => text.trim() !== '').slice(0, LINES_SHOWN);
}
