import { randomBytes } from 'node:crypto';
import { accessSync, constants, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { type FileHandle, open, rename } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { printable } from '../printable.js';
import { discardDraft, trackDraft } from './drafts.js';

/** Somewhere to write. A file appears at `commit`, whole; `close` must follow in every case. */
export interface Sink {
  write(data: string | Uint8Array): Promise<void>;
  /** Makes what was written safe on disk, which is when a full disk may first show. */
  finish(): Promise<void>;
  commit(): Promise<void>;
  close(): Promise<void>;
}

const nothing = async (): Promise<void> => {};

export function standardStreamOf(path: string): NodeJS.WriteStream | undefined {
  if (['-', '/dev/stdout', '/dev/fd/1', '/proc/self/fd/1'].includes(path)) return process.stdout;
  return ['/dev/stderr', '/dev/fd/2', '/proc/self/fd/2'].includes(path) ? process.stderr : undefined;
}

export async function openSink(path: string): Promise<Sink> {
  const stream = standardStreamOf(path);
  if (stream !== undefined) return streamSink(stream);
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing === undefined || existing.isFile()) return draftSink(finalTarget(path), existing?.mode);
  // A device or a pipe cannot be replaced, only written to.
  const handle = await open(path, 'w');
  return {
    write: (data) => handle.writeFile(data),
    finish: nothing,
    commit: nothing,
    close: () => handle.close(),
  };
}

/** Where a chain of symbolic links ends, whether or not a file is there yet. */
export function finalTarget(path: string): string {
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? finalTarget(resolve(realpathSync(dirname(path)), readlinkSync(path))) : path;
}

async function draftSink(target: string, mode: number | undefined): Promise<Sink> {
  if (mode !== undefined) accessSync(target, constants.W_OK);
  const draft = join(dirname(target), `.isogloss-${randomBytes(6).toString('hex')}.part`);
  trackDraft(draft);
  let handle: FileHandle;
  try {
    handle = await open(draft, 'wx', mode);
  } catch (error) {
    discardDraft(draft);
    throw error;
  }
  return {
    write: (data) => handle.writeFile(data),
    async finish() {
      if (mode !== undefined) await handle.chmod(mode);
      await handle.datasync();
      await handle.close();
    },
    commit: () => rename(draft, target),
    close: () => handle.close().finally(() => discardDraft(draft)),
  };
}

function streamSink(stream: NodeJS.WriteStream): Sink {
  // A failed write reaches its callback, and is also emitted, which would otherwise end the process.
  if (!stream.listeners('error').includes(nothing)) stream.on('error', nothing);
  return {
    write: (data) =>
      new Promise((done, fail) => {
        const shown = stream.isTTY && typeof data === 'string' ? printable(data) : data;
        stream.write(shown, (error) => (error ? fail(error) : done()));
      }),
    finish: nothing,
    commit: nothing,
    close: nothing,
  };
}
