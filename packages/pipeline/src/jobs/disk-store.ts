import { randomUUID } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import { allocate, type Cache, messageOf, type Stored, type Tensor } from '@isogloss/core';
import { contentHash } from './content-hash.js';
import { buildId } from './version.js';

/**
 * Values by key, a file each, which several processes may share. It only ever saves time: an entry that
 * is missing or damaged reads as undefined, and one that cannot be written is reported and left out.
 */
export interface DiskStore {
  get(key: string): Stored | undefined;
  set(key: string, value: Stored): void;
}

export interface DiskStoreOptions {
  /** Past this, the entries that were used longest ago are removed. */
  readonly maxBytes?: number;
  readonly note?: (message: string) => void;
}

const CHECKSUM_BYTES = 4;

export function diskStore(folder: string, { maxBytes = Infinity, note }: DiskStoreOptions = {}): DiskStore {
  return {
    get(key) {
      try {
        const path = join(folder, key);
        const bytes = readFileSync(path);
        const body = bytes.subarray(0, -CHECKSUM_BYTES);
        if (crc32(body) !== bytes.readUInt32LE(body.length)) return undefined;
        const now = new Date();
        utimesSync(path, now, now);
        return withOwnTensors(deserialize(body));
      } catch {
        return undefined;
      }
    },
    set(key, value) {
      const body = serialize(value);
      if (body.length > maxBytes) return;
      const checksum = Buffer.alloc(CHECKSUM_BYTES);
      checksum.writeUInt32LE(crc32(body));
      const draft = join(folder, `${randomUUID()}.draft`);
      try {
        mkdirSync(folder, { recursive: true });
        if (maxBytes < Infinity) shrink(folder, maxBytes - body.length);
        writeFileSync(draft, body);
        writeFileSync(draft, checksum, { flag: 'a' });
        renameSync(draft, join(folder, key));
      } catch (error) {
        if (existsSync(draft)) rmSync(draft);
        note?.(`A result could not be cached, so another run will compute it again: ${messageOf(error)}.`);
      }
    },
  };
}

/** Keeps each stage under a hash of its name, its inputs and the version of Isogloss. */
export function stageCache(store: DiskStore): Cache {
  return {
    stage<T extends Stored>(name: string, inputs: Stored, compute: () => T): T {
      const key = `${name.replace(/[^a-z0-9]+/gi, '-').slice(0, 40)}-${contentHash([buildId(), name, inputs])}`;
      const known = store.get(key);
      if (known !== undefined) return known as T;
      const value = compute();
      store.set(key, value);
      return value;
    },
  };
}

function shrink(folder: string, maxBytes: number): void {
  const newestFirst = readdirSync(folder)
    .map((name) => join(folder, name))
    .map((path) => ({ path, stats: statSync(path, { throwIfNoEntry: false }) }))
    .sort((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0));
  let kept = 0;
  for (const { path, stats } of newestFirst) {
    kept += stats?.size ?? 0;
    if (kept > maxBytes) rmSync(path, { force: true });
  }
}

type TensorType = Parameters<typeof allocate<Tensor>>[0];

/** Deserialised tensors are views on the file's bytes, which workers would each have to copy whole. */
function withOwnTensors(value: Stored): Stored {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(withOwnTensors);
  if (ArrayBuffer.isView(value)) {
    const copy = allocate(
      Buffer.isBuffer(value) ? Uint8Array : (value.constructor as TensorType),
      value.length,
    );
    copy.set(value);
    return copy;
  }
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, item && withOwnTensors(item)]));
}
