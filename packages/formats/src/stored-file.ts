import { type FileHandle, open, stat } from 'node:fs/promises';
import { allocateShared } from '@isogloss/core';
import { openBytes } from './input/bytes.js';
import { gather } from './input/chunks.js';
import { nameOf } from './input/names.js';
import { LIMITS, recordTooLarge } from './limits.js';
import { writeFileAtomic } from './output/write-files.js';
import { type DecodedStored, decodeStored, type StoredExpectation } from './stored/decode.js';
import { encodePieces, type StoredContent } from './stored/encode.js';
import { startsAsStored, textOf } from './stored/header.js';
import { explained } from './system-error.js';

const READ_BYTES = 1 << 28;

/** Saves a state without copying its tensors, and returns the file's checksum. */
export async function writeStored(path: string, content: StoredContent): Promise<string> {
  const { pieces, checksum } = await encodePieces(content);
  const size = pieces.reduce((sum, piece) => sum + piece.length, 0);
  if (size > LIMITS.matrixBytes)
    throw recordTooLarge({ file: path }, `The ${content.type}`, LIMITS.matrixBytes);
  await writeFileAtomic(path, pieces);
  return checksum;
}

/** A plain file goes straight into the buffer that its tensors will share. */
export async function readStored(path: string, expected: StoredExpectation): Promise<DecodedStored> {
  const file = nameOf(path);
  const { head, chunks, close } = await openBytes(path);
  try {
    const bytes = startsAsStored(head)
      ? ((await readPlain(path)) ?? (await gather(chunks, { file }, LIMITS.matrixBytes)))
      : head;
    return await decodeStored(bytes, { file, ...expected });
  } catch (error) {
    throw explained(error, file, 'read');
  } finally {
    await close();
  }
}

/** The type of a stored file, such as "index". Any other file, a folder or a pipe has none, and is left unread. */
export async function storedTypeOf(path: string): Promise<string | undefined> {
  if ((await sizeOfFile(path)) === undefined) return undefined;
  const { head, close } = await openBytes(path);
  await close();
  return startsAsStored(head)
    ? (/"type":"([^"]*)"/.exec(textOf(head.subarray(0, 512)))?.[1] ?? '')
    : undefined;
}

async function sizeOfFile(path: string): Promise<number | undefined> {
  const stats = path === '-' || path === '/dev/stdin' ? undefined : await stat(path).catch(() => undefined);
  return stats?.isFile() ? stats.size : undefined;
}

/** Nothing, if the file is a pipe or is compressed. */
async function readPlain(path: string): Promise<Uint8Array | undefined> {
  const size = await sizeOfFile(path);
  if (size === undefined) return undefined;
  if (size > LIMITS.matrixBytes) throw recordTooLarge({ file: path }, 'The file', LIMITS.matrixBytes);
  const handle = await open(path);
  try {
    if (!startsAsStored(await readStart(handle, 64))) return undefined;
    return await readStart(handle, size);
  } finally {
    await handle.close();
  }
}

async function readStart(handle: FileHandle, size: number): Promise<Uint8Array> {
  const bytes = allocateShared(Uint8Array, size);
  let at = 0;
  while (at < size) {
    const { bytesRead } = await handle.read(bytes, at, Math.min(READ_BYTES, size - at), at);
    if (bytesRead === 0) break;
    at += bytesRead;
  }
  return bytes.subarray(0, at);
}
