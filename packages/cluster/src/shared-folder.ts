import { randomUUID } from 'node:crypto';
import { chmod, mkdir, readdir, rm, stat, utimes } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { IsoglossError, messageOf } from '@isogloss/core';
import { RUN_NAME } from './protocol.js';

const PRIVATE = 0o700;
const HOUR = 3_600_000;
const ABANDONED_AFTER = 24 * HOUR;

/** Makes the folder if need be. One that the user names keeps its permissions, since other accounts may share it. */
export async function openSharedFolder(named: string | undefined): Promise<string> {
  const folder = resolve(
    named ?? join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'isogloss', 'cluster'),
  );
  try {
    await mkdir(folder, { recursive: true, mode: named === undefined ? PRIVATE : undefined });
    if (named === undefined) await chmod(folder, PRIVATE);
    return folder;
  } catch (cause) {
    throw folderFault(folder, cause);
  }
}

export interface RunFolder {
  readonly name: string;
  readonly path: string;
  remove(): Promise<void>;
}

/** A caller's own part of the shared folder. Those that killed callers left behind are removed after a day. */
export async function openRunFolder(shared: string): Promise<RunFolder> {
  const name = `run-${randomUUID()}`;
  const path = join(shared, name);
  try {
    await mkdir(path);
    // Whoever may write to the shared folder must be able to leave results here.
    await chmod(path, (await stat(shared)).mode);
  } catch (cause) {
    throw folderFault(shared, cause);
  }
  await removeAbandoned(shared);
  const touch = (): void => void utimes(path, new Date(), new Date()).catch(() => {});
  const touching = setInterval(touch, HOUR).unref();
  return {
    name,
    path,
    remove() {
      clearInterval(touching);
      return removeAll(path);
    },
  };
}

export function folderFault(folder: string, cause: unknown): IsoglossError {
  return new IsoglossError('system', `The shared folder cannot be used: ${messageOf(cause)}.`, {
    place: { file: folder },
    remedy: 'Give --shared-folder one that has room, and that the caller and all workers may write to.',
    cause,
  });
}

async function removeAbandoned(shared: string): Promise<void> {
  const paths = (await readdir(shared))
    .filter((name) => RUN_NAME.test(name))
    .map((name) => join(shared, name));
  // Another caller may be at the same task, or may own the folder.
  await Promise.allSettled(
    paths.map(async (path) => {
      if (Date.now() - (await stat(path)).mtimeMs > ABANDONED_AFTER) await removeAll(path);
    }),
  );
}

/** A worker may be adding a late result. */
function removeAll(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 3 });
}
