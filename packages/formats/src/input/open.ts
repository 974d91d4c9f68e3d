import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Input } from '@isogloss/core';
import { nameOf, openBytes } from './bytes.js';
import type { ReadOptions } from './options.js';
import type { Tally } from './tally.js';
import { asUtf8, decode, decoderFor, ENCODING_REMEDY, splitLines } from './text.js';

export interface OpenInput extends Input {
  /** The first whole lines that are not blank, to tell the format by. */
  firstLines(): string[];
  /** Lets go of the file and of those opened beside it, however far they were read. */
  close(): Promise<void>;
}

const LINES_SHOWN = 50;

export async function openInput(path: string, options: ReadOptions, tally: Tally): Promise<OpenInput> {
  const lenient = decoderFor(options.encoding ?? 'utf-8', false);
  const { head, chunks, close } = await openBytes(path);
  const file = nameOf(path);
  const others: OpenInput[] = [];
  const input: OpenInput = {
    name: file,
    head,
    languages: options.languages,
    language: options.language,
    bytes: () => chunks,
    text: (stated) => decode(chunks, options.encoding ?? stated ?? 'utf-8', file),
    lines: () =>
      splitLines(lenient.encoding === 'utf-8' ? chunks : asUtf8(input.text()), file, (line) =>
        input.reject('The text is not valid UTF-8.', line, ENCODING_REMEDY),
      ),
    async beside(name) {
      const other = join(dirname(path), name);
      if (path === '-' || !existsSync(other)) return undefined;
      others.push(await openInput(other, options, tally));
      return others.at(-1);
    },
    reject: (problem, line, remedy) => tally.reject({ file, line }, problem, remedy),
    leaveOut: (reason, line) => tally.leaveOut({ file, line }, reason),
    firstLines() {
      const lines = lenient.decode(head).split(/\r?\n/);
      const whole = lines.length > 1 && head.length >= 1 << 16 ? lines.slice(0, -1) : lines;
      return whole.filter((line) => line.trim() !== '').slice(0, LINES_SHOWN);
    },
    async close() {
      await Promise.all([close(), ...others.map((other) => other.close())]);
    },
  };
  return input;
}
