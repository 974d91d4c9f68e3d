import { randomBytes } from 'node:crypto';
import { closeSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { explained } from '../system-error.js';

const BATCH_BYTES = 1 << 22;

/** A list of JSON values that can be gone through many times, with all but its last few MiB in a temporary file. */
export class Spool<T> implements Iterable<T> {
  readonly #path = join(tmpdir(), `isogloss-${randomBytes(8).toString('hex')}`);
  readonly #batchSizes: number[] = [];
  #file: number | undefined;
  #waiting: string[] = [];
  #waitingBytes = 0;

  push(item: T): void {
    const json = JSON.stringify(item);
    this.#waiting.push(json);
    this.#waitingBytes += json.length;
    if (this.#waitingBytes < BATCH_BYTES) return;
    const batch = Buffer.from(`[${this.#waiting.join()}]`);
    try {
      this.#file ??= this.#openUnnamed();
      writeFileSync(this.#file, batch);
    } catch (error) {
      throw explained(error, this.#path, 'written');
    }
    this.#batchSizes.push(batch.length);
    [this.#waiting, this.#waitingBytes] = [[], 0];
  }

  *[Symbol.iterator](): Generator<T> {
    let position = 0;
    for (const size of this.#batchSizes) {
      const batch = Buffer.allocUnsafe(size);
      position += readSync(this.#file ?? -1, batch, 0, size, position);
      yield* JSON.parse(batch.toString()) as T[];
    }
    for (const json of this.#waiting) yield JSON.parse(json) as T;
  }

  close(): void {
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
  }

  /** A file with no name is gone however the process ends. */
  #openUnnamed(): number {
    const file = openSync(this.#path, 'wx+', 0o600);
    rmSync(this.#path);
    return file;
  }
}
