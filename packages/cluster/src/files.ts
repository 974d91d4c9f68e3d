import { createHash, randomUUID } from 'node:crypto';
import { open, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { allocate, IsoglossError } from '@isogloss/core';
import { folderFault } from './shared-folder.js';

/** Node hashes and reads less than 2 GiB at a call. */
const PIECE_BYTES = 1 << 28;

/** Writes a file that is named by a prefix and the hash of its bytes, whole or not at all. Returns the hash. */
export async function writeHashed(folder: string, prefix: string, bytes: Uint8Array): Promise<string> {
  const hash = hashOf(bytes);
  const draft = join(folder, `${randomUUID()}.draft`);
  try {
    await writeFile(draft, bytes);
    await rename(draft, join(folder, prefix + hash));
    return hash;
  } catch (cause) {
    await rm(draft, { force: true });
    throw folderFault(dirname(folder), cause);
  }
}

/** The bytes fill a buffer of their own, which threads can share. */
export async function readHashed(folder: string, prefix: string, hash: string): Promise<Uint8Array> {
  const file = join(folder, prefix + hash);
  const bytes = await readAll(file).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== 'ENOENT') throw folderFault(dirname(folder), cause);
    throw new IsoglossError('system', `The job's files are not in the shared folder ${dirname(folder)}.`, {
      remedy: 'Give the caller and every worker the same --shared-folder.',
    });
  });
  if (hashOf(bytes) === hash) return bytes;
  throw new IsoglossError('system', 'The file was damaged on its way through the shared folder.', {
    place: { file },
    remedy: 'Run the command again.',
  });
}

async function readAll(file: string): Promise<Uint8Array> {
  const handle = await open(file);
  try {
    const bytes = allocate(Uint8Array, (await handle.stat()).size);
    for (let at = 0; at < bytes.length; ) {
      const { bytesRead } = await handle.read(bytes, at, Math.min(PIECE_BYTES, bytes.length - at), at);
      if (bytesRead === 0) break;
      at += bytesRead;
    }
    return bytes;
  } finally {
    await handle.close();
  }
}

function hashOf(bytes: Uint8Array): string {
  const hash = createHash('sha256');
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) hash.update(bytes.subarray(at, at + PIECE_BYTES));
  return hash.digest('hex');
}
