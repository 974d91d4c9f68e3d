import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { IsoglossError, messageOf } from '@isogloss/core';

const HELD_CHARACTERS = 1 << 21;
const BLOCK_CHARACTERS = 1 << 15;
/** What an item costs besides its text. */
const OVERHEAD = 100;
/** This many runs of one size are merged into one, which bounds the open files and the blocks in memory. */
const FAN_IN = 32;
const LENGTH_BYTES = 4;

export interface Sorting<T> {
  /** Must order any two items, so that the order in which they came cannot matter. */
  compare(a: T, b: T): number;
  /** About how many characters an item holds. */
  sizeOf(item: T): number;
  readonly heldCharacters?: number;
}

/** Sorts more than fits in memory. Its files lose their names as soon as they are open, so no kill leaves one behind. */
export class DiskSorter<T> {
  readonly #folder: string;
  readonly #sorting: Sorting<T>;
  /** Open files of sorted items. Those of level k have been through k merges. */
  #levels: number[][] = [];
  #held: T[] = [];
  #heldSize = 0;

  constructor(folder: string, sorting: Sorting<T>) {
    this.#folder = folder;
    this.#sorting = sorting;
  }

  add(item: T): void {
    const { sizeOf, compare, heldCharacters = HELD_CHARACTERS } = this.#sorting;
    this.#held.push(item);
    this.#heldSize += OVERHEAD + sizeOf(item);
    if (this.#heldSize < heldCharacters) return;
    this.#writeRun(this.#held.sort(compare), 0);
    this.#held = [];
    this.#heldSize = 0;
  }

  /** May be called more than once. */
  sorted(): Iterable<T> {
    const { compare } = this.#sorting;
    return merged(
      [this.#held.sort(compare), ...this.#levels.flat().map((file) => readRun<T>(file))],
      compare,
    );
  }

  close(): void {
    for (const file of this.#levels.flat()) closeSync(file);
    this.#levels = [];
    this.#held = [];
  }

  #writeRun(items: Iterable<T>, level: number): void {
    this.#levels[level] ??= [];
    const files = this.#levels[level];
    try {
      const path = join(this.#folder, `isogloss-${randomUUID()}.run`);
      const file = openSync(path, 'wx+', 0o600);
      files.push(file);
      unlinkSync(path);
      for (const block of inBlocks(items, this.#sorting.sizeOf)) {
        const bytes = serialize(block);
        const length = Buffer.alloc(LENGTH_BYTES);
        length.writeUInt32LE(bytes.length);
        writeFileSync(file, Buffer.concat([length, bytes]));
      }
    } catch (cause) {
      throw new IsoglossError('system', `The groups could not be sorted on disk: ${messageOf(cause)}.`, {
        place: { file: this.#folder },
        remedy: 'Give --work a folder with room for twice the text.',
        cause,
      });
    }
    if (files.length < FAN_IN) return;
    this.#writeRun(
      merged(
        files.map((file) => readRun<T>(file)),
        this.#sorting.compare,
      ),
      level + 1,
    );
    for (const file of files.splice(0)) closeSync(file);
  }
}

function* inBlocks<T>(items: Iterable<T>, sizeOf: (item: T) => number): Generator<T[]> {
  const block: T[] = [];
  let size = 0;
  for (const item of items) {
    block.push(item);
    size += OVERHEAD + sizeOf(item);
    if (size < BLOCK_CHARACTERS) continue;
    yield block.splice(0);
    size = 0;
  }
  if (block.length > 0) yield block;
}

function* readRun<T>(file: number): Generator<T> {
  const length = Buffer.alloc(LENGTH_BYTES);
  for (let position = 0; readSync(file, length, 0, LENGTH_BYTES, position) > 0; ) {
    const bytes = Buffer.alloc(length.readUInt32LE());
    position += LENGTH_BYTES + readSync(file, bytes, 0, bytes.length, position + LENGTH_BYTES);
    yield* deserialize(bytes) as T[];
  }
}

function* merged<T>(runs: readonly Iterable<T>[], compare: (a: T, b: T) => number): Generator<T> {
  if (runs.length === 1) return yield* runs[0];
  const half = runs.length >> 1;
  const [left, right] = [runs.slice(0, half), runs.slice(half)].map((part) => merged(part, compare));
  let [a, b] = [left.next(), right.next()];
  while (!a.done || !b.done) {
    if (b.done || (!a.done && compare(a.value, b.value) <= 0)) {
      yield a.value;
      a = left.next();
    } else {
      yield b.value;
      b = right.next();
    }
  }
}

/** By code unit, which is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
