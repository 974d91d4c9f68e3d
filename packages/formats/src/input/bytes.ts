import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { IsoglossError, type Place } from '@isogloss/core';
import { LIMITS } from '../limits.js';
import { codeOf, explained } from '../system-error.js';
import { CHUNK_BYTES, HEAD_BYTES } from './chunks.js';
import { nameOf } from './names.js';

/** A small file may well be repetitive, and can do no harm. */
const ALWAYS_EXPANDED = 4 << 20;

/** A stream whose start has been looked at, and is still to come. */
export interface Peeked {
  readonly head: Buffer;
  readonly chunks: AsyncIterable<Buffer>;
  close(): Promise<unknown>;
}

/** The bytes of a file, a pipe or `-`. Gzip goes by its first bytes, because a pipe has no extension. */
export async function openBytes(path: string): Promise<Peeked> {
  const raw = await peek(rawChunks(path));
  if (raw.head[0] !== 0x1f || raw.head[1] !== 0x8b) return raw;
  return peek(gunzip(raw.chunks, { file: nameOf(path) }));
}

async function* rawChunks(path: string): AsyncGenerator<Buffer> {
  const isStandardInput = path === '-' || path === '/dev/stdin';
  if (isStandardInput && (process.stdin.readableEnded || process.stdin.readableDidRead)) {
    throw new IsoglossError('usage', 'Standard input can be read only once.', { remedy: 'Name a file.' });
  }
  try {
    yield* isStandardInput ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES });
  } catch (error) {
    throw explained(error, nameOf(path), 'read');
  }
}

async function* gunzip(compressed: AsyncIterable<Buffer>, place: Place): AsyncGenerator<Buffer> {
  const inflater = createGunzip({ chunkSize: CHUNK_BYTES });
  // An error on either side destroys the inflater, and so reaches the loop below.
  pipeline(compressed, inflater, () => {});
  let size = 0;
  try {
    for await (const chunk of inflater) {
      size += chunk.length;
      if (size > ALWAYS_EXPANDED && size > LIMITS.expansion * inflater.bytesWritten) {
        throw new IsoglossError(
          'limit',
          `The file expands past the limit of ${LIMITS.expansion} times its size.`,
          {
            place,
            remedy: 'If you trust it, decompress it first.',
          },
        );
      }
      yield chunk;
    }
  } catch (cause) {
    if (!codeOf(cause).startsWith('Z_')) throw cause;
    const state = codeOf(cause) === 'Z_BUF_ERROR' ? 'truncated' : 'damaged';
    throw new IsoglossError('input', `The gzip data is ${state}.`, {
      place,
      remedy: 'Copy it again.',
      cause,
    });
  }
}

async function peek(source: AsyncGenerator<Buffer>): Promise<Peeked> {
  const first: Buffer[] = [];
  for (let size = 0; size < HEAD_BYTES; ) {
    const { done, value } = await source.next();
    if (done) break;
    first.push(value);
    size += value.length;
  }
  const start = Buffer.concat(first);
  const close = (): Promise<unknown> => source.return(undefined);
  async function* chunks(): AsyncGenerator<Buffer> {
    try {
      yield start;
      yield* source;
    } finally {
      await close();
    }
  }
  return { head: start.subarray(0, HEAD_BYTES), chunks: chunks(), close };
}
