import { accessSync, constants, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { IsoglossError } from '@isogloss/core';
import { codeOf, explained } from '../system-error.js';
import { finalTarget, openSink, type Sink, standardStreamOf } from './sink.js';

type Piece = string | Uint8Array;
export type FileContent = Piece | Iterable<Piece> | AsyncIterable<Piece>;

const BATCH_CHARACTERS = 1 << 18;
const BATCH_BYTES = 1 << 24;

/**
 * Writes a file whole or not at all: an older one stays as it was until the new one is complete. A name that
 * ends in `.gz` is compressed, and `-` is standard output.
 */
export function writeFileAtomic(path: string, content: FileContent): Promise<void> {
  return writeFiles(
    [path],
    typeof content === 'string' || content instanceof Uint8Array ? [content] : content,
  );
}

/** An array holds a piece for each file. No file appears until all are complete. */
export async function writeFiles(
  paths: readonly string[],
  pieces: Iterable<Piece | readonly string[]> | AsyncIterable<Piece | readonly string[]>,
): Promise<void> {
  const outputs: Output[] = [];
  try {
    for (const path of paths) outputs.push(new Output(path, await attempt(path, () => openSink(path))));
    for await (const piece of pieces) {
      if (typeof piece === 'string' || piece instanceof Uint8Array) await outputs[0].add(piece);
      else for (const [index, part] of piece.entries()) await outputs[index].add(part);
    }
    for (const output of outputs) await output.finish();
    for (const { path, sink } of outputs) await attempt(path, sink.commit);
  } catch (error) {
    // The reader at the other end, such as `head`, has had all that it wants.
    if (!(error instanceof Error && codeOf(error.cause) === 'EPIPE' && paths.length === 1)) throw error;
  } finally {
    await Promise.allSettled(outputs.map(({ sink }) => sink.close()));
  }
}

/** Throws now the error that writing to `path` would give after a long job. */
export function checkWritable(path: string): void {
  if (standardStreamOf(path) !== undefined) return;
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) {
      throw new IsoglossError('system', 'The file cannot be written: it is a folder.', {
        place: { file: path },
        remedy: 'Name a file.',
      });
    }
    if (existing !== undefined) accessSync(path, constants.W_OK);
    if (existing?.isFile() ?? true) accessSync(dirname(finalTarget(path)), constants.W_OK);
  } catch (error) {
    throw explained(error, path, 'written');
  }
}

async function attempt<T>(path: string, action: () => Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    throw explained(error, path === '-' ? 'standard output' : path, 'written');
  }
}

/** Gathers short texts into long writes. */
class Output {
  readonly path: string;
  readonly sink: Sink;
  #waiting = '';

  constructor(path: string, sink: Sink) {
    this.path = path;
    this.sink = sink;
  }

  async add(piece: Piece): Promise<void> {
    if (typeof piece === 'string') {
      this.#waiting += piece;
      if (this.#waiting.length >= BATCH_CHARACTERS) await this.#flush();
      return;
    }
    if (this.#waiting !== '') await this.#flush();
    for (let at = 0; at < piece.length; at += BATCH_BYTES)
      await this.#write(piece.subarray(at, at + BATCH_BYTES));
  }

  async finish(): Promise<void> {
    await this.#flush();
    await attempt(this.path, this.sink.finish);
  }

  #flush(): Promise<void> {
    const text = this.#waiting;
    this.#waiting = '';
    return this.#write(text);
  }

  /** Gzip members that follow one another make one valid file. */
  async #write(data: Piece): Promise<void> {
    const encoded = /\.gz$/i.test(this.path) ? await promisify(gzip)(data) : data;
    await attempt(this.path, () => this.sink.write(encoded));
  }
}
