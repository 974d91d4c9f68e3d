import { createReadStream } from 'node:fs';
import { IsoglossError } from '@isogloss/core';
import { explained } from '../system-error.js';
import { CHUNK_BYTES, HEAD_BYTES } from './chunks.js';
import { compressionOf, decompress } from './decompress.js';
import { nameOf } from './names.js';

/** A stream whose start has been looked at, and is still to come. */
export interface Peeked {
  readonly head: Buffer;
  readonly chunks: AsyncIterable<Buffer>;
  close(): Promise<unknown>;
}

/** The bytes of a file, a pipe or `-`. Gzip and zstd are undone. */
export async function openBytes(path: string): Promise<Peeked> {
  const raw = await peek(rawChunks(path));
  const compression = compressionOf(raw.head);
  return compression === undefined ? raw : peek(decompress(compression, raw.chunks, { file: nameOf(path) }));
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
