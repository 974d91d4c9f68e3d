import type { Input } from '@isogloss/core';
import { DamagedStream } from '../../../input/decompress.js';
import { ByteReader } from './byte-reader.js';
import { MOST_HEADER_BYTES, parseHeader } from './header.js';

// The framing of ISO 28500. The package warcio would do it too, but takes a file that is cut short for a whole one.

export interface WarcRecord {
  /** From 1, counting records of every type. */
  readonly number: number;
  readonly fields: ReadonlyMap<string, string>;
  /** The size of its block. */
  readonly length: number;
  /** The start of its block. What is never asked for, such as a video, is never held. */
  read(count: number): Promise<Buffer>;
}

const VERSION = 'WARC/';
const SEARCHED_BYTES = 1 << 12;

class CutShort extends Error {}

/** Streams what `use` makes of each record. Damage is a bad record, so that the rest of a crawl can be saved. */
export async function* mapRecords<T>(
  input: Input,
  use: (record: WarcRecord) => Promise<T | undefined>,
): AsyncGenerator<T> {
  const bytes = new ByteReader(input.bytes());
  let number = 1;
  const rejectDamage = (problem: string): void =>
    input.reject(problem, number, 'Copy the file again, or pass --on-error skip to take what can be read.');
  try {
    for (; await reachesRecord(bytes, rejectDamage); number++) {
      const start = await bytes.peek(MOST_HEADER_BYTES);
      const header = parseHeader(start);
      if (header === undefined && start.length < MOST_HEADER_BYTES) throw new CutShort();
      const stated = header?.fields.get('content-length') ?? '';
      if (header === undefined || !/^\d{1,15}$/.test(stated)) {
        rejectDamage('The record does not state its length.');
        await bytes.skip(VERSION.length);
        await skipToVersion(bytes);
        continue;
      }
      const length = Number(stated);
      await bytes.skip(header.length);
      const read = async (count: number): Promise<Buffer> => {
        const block = await bytes.peek(Math.min(count, length));
        if (block.length < Math.min(count, length)) throw new CutShort();
        return block;
      };
      const result = await use({ number, fields: header.fields, length, read });
      if (!(await bytes.skip(length))) throw new CutShort();
      if (result !== undefined) yield result;
    }
  } catch (error) {
    if (error instanceof CutShort) rejectDamage('The file ends in the middle of this record.');
    else if (error instanceof DamagedStream)
      rejectDamage('The compressed data is truncated or damaged from about here.');
    else throw error;
  }
}

/** Moves to the next record, if there is one. Only line ends may come before it. */
async function reachesRecord(bytes: ByteReader, rejectDamage: (problem: string) => void): Promise<boolean> {
  for (;;) {
    const next = (await bytes.peek(VERSION.length)).toString('latin1');
    if (next === '' || next === VERSION) return next !== '';
    if (VERSION.startsWith(next)) throw new CutShort();
    const gap = next.search(/[^\r\n]|$/);
    if (gap > 0) await bytes.skip(gap);
    else {
      rejectDamage('No WARC record starts where one should.');
      await skipToVersion(bytes);
    }
  }
}

async function skipToVersion(bytes: ByteReader): Promise<void> {
  const mark = `\n${VERSION}`;
  for (;;) {
    const ahead = await bytes.peek(SEARCHED_BYTES);
    const found = ahead.indexOf(mark);
    if (found >= 0 || ahead.length < SEARCHED_BYTES)
      return void (await bytes.skip(found >= 0 ? found + 1 : ahead.length));
    await bytes.skip(SEARCHED_BYTES - mark.length);
  }
}
