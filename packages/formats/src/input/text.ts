import { isUtf8 } from 'node:buffer';
import { IsoglossError, type Line } from '@isogloss/core';
import { LIMITS, recordTooLarge } from '../limits.js';
import { quoted } from '../printable.js';
import { Runs } from './runs.js';

export const ENCODING_REMEDY = 'Name its encoding with --encoding, such as windows-1252 or utf-16.';

export const LF = 0x0a;
export const CR = 0x0d;

export function decoderFor(encoding: string, fatal = true): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal });
  } catch (cause) {
    throw new IsoglossError('usage', `There is no encoding named ${quoted(encoding)}.`, {
      remedy: 'Give --encoding a label such as utf-8, utf-16, windows-1252 or shift_jis.',
      cause,
    });
  }
}

export async function* decode(
  chunks: AsyncIterable<Uint8Array>,
  encoding: string,
  file: string,
): AsyncGenerator<string> {
  const decoder = decoderFor(encoding);
  function next(chunk?: Uint8Array): string {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch (cause) {
      const problem = `The file is not valid ${decoder.encoding.toUpperCase()}.`;
      throw new IsoglossError('input', problem, { place: { file }, remedy: ENCODING_REMEDY, cause });
    }
  }
  for await (const chunk of chunks) yield next(chunk);
  yield next();
}

export async function* asUtf8(pieces: AsyncIterable<string>): AsyncGenerator<Buffer> {
  for await (const piece of pieces) yield Buffer.from(piece);
}

/**
 * Lines end at LF only. They are cut before they are decoded, so that bad bytes have a line number and
 * cost only that line.
 */
export function splitLines(
  utf8: AsyncIterable<Buffer>,
  file: string,
  onBadBytes: (line: number) => void,
): Runs<Line> {
  let line = 0;
  function* linesOf(block: Buffer): Generator<Line> {
    const allValid = isUtf8(block);
    for (let start = 0; start < block.length; ) {
      const found = block.indexOf(LF, start);
      const next = found < 0 ? block.length : found;
      const end = next > start && block[next - 1] === CR ? next - 1 : next;
      line++;
      if (allValid || isUtf8(block.subarray(start, end))) {
        const text = block.toString('utf8', start, end);
        // On any line, because files that each have a byte-order mark get joined with `cat`.
        yield { text: text.charCodeAt(0) === 0xfeff ? text.slice(1) : text, line };
      } else onBadBytes(line);
      start = next + 1;
    }
  }
  async function* runs(): AsyncGenerator<Iterable<Line>> {
    const tooLong = (): Error => recordTooLarge({ file, line: line + 1 }, 'A line');
    for await (const block of wholeLines(utf8, tooLong)) yield linesOf(block);
  }
  return new Runs(runs());
}

async function* wholeLines(chunks: AsyncIterable<Buffer>, tooLong: () => Error): AsyncGenerator<Buffer> {
  let open: Buffer[] = [];
  let openBytes = 0;
  for await (const chunk of chunks) {
    const end = chunk.lastIndexOf(LF) + 1;
    if (openBytes + (end === 0 ? chunk.length : chunk.indexOf(LF)) > LIMITS.recordBytes) throw tooLong();
    if (end > 0) {
      const block = Buffer.concat([...open, chunk.subarray(0, end)]);
      [open, openBytes] = [[], 0];
      yield block;
    }
    open.push(chunk.subarray(end));
    openBytes += chunk.length - end;
  }
  yield Buffer.concat(open);
}
