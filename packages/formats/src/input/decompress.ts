import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { IsoglossError, isIsoglossError, type Place } from '@isogloss/core';
import { LIMITS } from '../limits.js';
import { codeOf } from '../system-error.js';
import { CHUNK_BYTES } from './chunks.js';

export type Compression = 'gzip' | 'zstd';

type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

/** A small file may well be repetitive, and can do no harm. */
const ALWAYS_EXPANDED = 4 << 20;

/** A frame of zstd, or the skippable one that pzstd starts with. */
const ZSTD_START = /^(28b52ffd|5[\da-f]2a4d18)/;
/** The skippable frame in which a .warc.zst keeps the dictionary of its records. */
const ZSTD_DICTIONARY = '5d2a4d18';

/** What came before it is sound. */
export class DamagedStream extends IsoglossError {
  constructor(compression: Compression, isTruncated: boolean, place: Place, cause: unknown) {
    const problem = `The ${compression} data is ${isTruncated ? 'truncated' : 'damaged'}.`;
    super('input', problem, { place, remedy: 'Copy it again.', cause });
  }
}

/** By the first bytes, because a pipe has no extension. */
export function compressionOf(head: Buffer): Compression | undefined {
  const start = head.toString('hex', 0, 4);
  return start.startsWith('1f8b') ? 'gzip' : ZSTD_START.test(start) ? 'zstd' : undefined;
}

export function decompress(compression: Compression, chunks: Chunks, place: Place): AsyncGenerator<Buffer> {
  return (compression === 'gzip' ? gunzip : unzstd)(chunks, place);
}

async function* gunzip(compressed: Chunks, place: Place): AsyncGenerator<Buffer> {
  const inflater = createGunzip({ chunkSize: CHUNK_BYTES });
  // An error on either side destroys the inflater, and so reaches the loop below.
  pipeline(compressed, inflater, () => {});
  let size = 0;
  try {
    for await (const chunk of inflater) {
      size += chunk.length;
      ensureModest(size, inflater.bytesWritten, place);
      yield chunk;
    }
  } catch (cause) {
    if (!codeOf(cause).startsWith('Z_')) throw cause;
    throw new DamagedStream('gzip', codeOf(cause) === 'Z_BUF_ERROR', place, cause);
  }
}

async function* unzstd(compressed: Chunks, place: Place): AsyncGenerator<Buffer> {
  const { Decompress } = await import('fzstd');
  const blocks: Buffer[] = [];
  let [read, size] = [0, 0];
  const decoder = new Decompress((block) => {
    size += block.length;
    ensureModest(size, read, place);
    blocks.push(Buffer.from(block));
  });
  function push(chunk: Uint8Array, isLast: boolean): Buffer[] {
    try {
      read += chunk.length;
      decoder.push(chunk, isLast);
      return blocks.splice(0);
    } catch (cause) {
      throw isIsoglossError(cause) ? cause : new DamagedStream('zstd', isLast, place, cause);
    }
  }
  for await (const chunk of compressed) {
    if (read === 0 && chunk.toString('hex', 0, 4) === ZSTD_DICTIONARY) {
      throw new IsoglossError('input', 'The file is compressed with a zstd dictionary of its own.', {
        place,
        remedy: 'Decompress it first, with a tool for .warc.zst files.',
      });
    }
    yield* push(chunk, false);
  }
  yield* push(new Uint8Array(0), true);
}

function ensureModest(size: number, compressedSize: number, place: Place): void {
  if (size <= Math.max(ALWAYS_EXPANDED, LIMITS.expansion * compressedSize)) return;
  throw new IsoglossError('limit', `The file expands past the limit of ${LIMITS.expansion} times its size.`, {
    place,
    remedy: 'If you trust it, decompress it first.',
  });
}
