import { IsoglossError, type Line } from '@isogloss/core';
import { LIMITS, recordTooLarge } from '../limits.js';
import { quoted } from '../printable.js';
import { concat } from './chunks.js';
import { Runs } from './runs.js';

export const ENCODING_REMEDY =
  'Save it as UTF-8. Or, if all the files of the job are in one encoding, name it, as in --encoding windows-1252.';

export const LF = 0x0a;
export const CR = 0x0d;

/** The library of encodings takes longer to load than a small job takes, so plain UTF-8 does without it. */
const encodings = () => import('@exodus/bytes/encoding.js');

/** A byte-order mark wins over the encoding that the user named. */
export async function givenEncoding(head: Uint8Array, named?: string): Promise<string | undefined> {
  return (head[0] >= 0xef ? (await encodings()).getBOMEncoding(head) : null) ?? named;
}

/** Decodes as browsers do. Node's own decoders lack parts of EUC-KR, windows-1252 and others. */
export async function decoderFor(encoding: string, fatal = true): Promise<TextDecoder> {
  const Decoder = encoding.toLowerCase() === 'utf-8' ? TextDecoder : (await encodings()).TextDecoder;
  try {
    return new Decoder(encoding, { fatal });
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
  const decoder = await decoderFor(encoding);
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

export async function* asUtf8(pieces: AsyncIterable<string>): AsyncGenerator<Uint8Array> {
  const encoder = new TextEncoder();
  for await (const piece of pieces) yield encoder.encode(piece);
}

/**
 * Lines end at LF only. They are cut before they are decoded, so that bad bytes have a line number and
 * cost only that line.
 */
export function splitLines(
  utf8: AsyncIterable<Uint8Array>,
  file: string,
  onBadBytes: (line: number) => void,
): Runs<Line> {
  let line = 0;
  // It drops a byte-order mark from any line, as it should: files that each have one get joined with `cat`.
  const decoder = new TextDecoder('utf-8', { fatal: true });
  function textOf(bytes: Uint8Array): string | undefined {
    try {
      return decoder.decode(bytes);
    } catch {
      return undefined;
    }
  }
  function* linesOf(block: Uint8Array): Generator<Line> {
    for (let start = 0; start < block.length; ) {
      const found = block.indexOf(LF, start);
      const next = found < 0 ? block.length : found;
      const end = next > start && block[next - 1] === CR ? next - 1 : next;
      line++;
      const text = textOf(block.subarray(start, end));
      if (text === undefined) onBadBytes(line);
      else yield { text, line };
      start = next + 1;
    }
  }
  async function* runs(): AsyncGenerator<Iterable<Line>> {
    const tooLong = (): Error => recordTooLarge({ file, line: line + 1 }, 'A line');
    for await (const block of wholeLines(utf8, tooLong)) yield linesOf(block);
  }
  return new Runs(runs());
}

async function* wholeLines(
  chunks: AsyncIterable<Uint8Array>,
  tooLong: () => Error,
): AsyncGenerator<Uint8Array> {
  let open: Uint8Array[] = [];
  let openBytes = 0;
  for await (const chunk of chunks) {
    const end = chunk.lastIndexOf(LF) + 1;
    if (openBytes + (end === 0 ? chunk.length : chunk.indexOf(LF)) > LIMITS.recordBytes) throw tooLong();
    if (end > 0) {
      const block = concat([...open, chunk.subarray(0, end)]);
      [open, openBytes] = [[], 0];
      yield block;
    }
    open.push(chunk.subarray(end));
    openBytes += chunk.length - end;
  }
  yield concat(open);
}
