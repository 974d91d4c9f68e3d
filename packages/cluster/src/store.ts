import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { Stored, Tensor } from '@isogloss/core';
import { readHashed, writeHashed } from './files.js';

const OWN_FILE_BYTES = 1 << 16;
const TYPES = { Float32Array, Float64Array, Int32Array, Int8Array, Uint8Array };

/** Stands for a tensor. No stored value is a Map, so a Map cannot be mistaken for data. */
type Slot = Map<keyof typeof TYPES, string | Uint8Array>;
/** A job's number, and which of its two values. */
type Label = `${number}-${'input' | 'output'}`;
type TensorType = new (buffer: ArrayBufferLike) => Tensor;

/**
 * One run's inputs and outputs, by content hash. A large tensor has a file of its own, so that a model which
 * many jobs need is written once. Tensors must not change after they have been written.
 */
export class Store {
  readonly folder: string;
  readonly #written = new WeakMap<Tensor, Promise<string>>();
  /** The large tensors of the last value that had any: the next job mostly needs the same. */
  #recent = new Map<string, Promise<Uint8Array>>();

  constructor(folder: string) {
    this.folder = folder;
  }

  /** The value's own file carries its label, so that it can be removed when its job ends. */
  async write(label: Label, value: Stored): Promise<string> {
    const filling: Promise<unknown>[] = [];
    const outline = mapLeaves(value, (leaf) => {
      if (!ArrayBuffer.isView(leaf)) return leaf;
      const tensor = leaf as Tensor;
      const type = tensor[Symbol.toStringTag];
      const bytes = new Uint8Array(tensor.buffer, tensor.byteOffset, tensor.byteLength);
      const slot: Slot = new Map([[type, bytes]]);
      if (bytes.length >= OWN_FILE_BYTES) {
        const written = this.#written.get(tensor) ?? writeHashed(this.folder, '', bytes);
        this.#written.set(tensor, written);
        filling.push(written.then((hash) => slot.set(type, hash)));
      }
      return slot;
    });
    await Promise.all(filling);
    return writeHashed(this.folder, `${label}-`, serialize(outline));
  }

  async read(label: Label, hash: string): Promise<Stored> {
    const outline: unknown = deserialize(await readHashed(this.folder, `${label}-`, hash));
    const reading = new Map<string, Promise<Uint8Array>>();
    mapLeaves(outline, (leaf) => {
      const [content] = leaf instanceof Map ? (leaf as Slot).values() : [];
      if (typeof content === 'string' && !reading.has(content))
        reading.set(content, this.#recent.get(content) ?? readHashed(this.folder, '', content));
    });
    if (reading.size > 0) this.#recent = reading;
    const files = new Map(
      await Promise.all([...reading].map(async ([name, bytes]) => [name, await bytes] as const)),
    );
    return mapLeaves(outline, (leaf) => {
      if (!(leaf instanceof Map)) return leaf;
      const [[type, content]] = leaf as Slot;
      const bytes =
        typeof content === 'string' ? (files.get(content) as Uint8Array) : new Uint8Array(content);
      const tensor = new (TYPES[type] as TensorType)(bytes.buffer);
      // One job's output may be the next one's input.
      if (typeof content === 'string') this.#written.set(tensor, Promise.resolve(content));
      return tensor;
    }) as Stored;
  }

  remove(label: Label, hash: string): Promise<void> {
    return rm(join(this.folder, `${label}-${hash}`), { force: true });
  }
}

function mapLeaves(value: unknown, change: (leaf: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, change));
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value) || value instanceof Map)
    return change(value);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapLeaves(item, change)]));
}
