import type { Input } from '@isogloss/core';
import { blamed } from '../input/fault.js';
import { openInput } from '../input/open.js';
import type { ReadOptions } from '../input/options.js';
import type { Tally } from '../input/tally.js';

export interface Numbered<T> {
  readonly record: T;
  /** From 1. A rejected record uses up its number, so that skipping it changes no other record's id. */
  readonly number: number;
  readonly file: string;
}

/** Opens a file, streams what `read` finds in it, and closes it however the reading ends. */
export async function* recordsOf<T>(
  path: string,
  options: ReadOptions,
  tally: Tally,
  read: (input: Input) => AsyncIterable<T>,
): AsyncGenerator<Numbered<T>, number> {
  const input = await openInput(path, options, tally);
  let [number, rejected] = [0, tally.rejected];
  try {
    for await (const record of read(input)) {
      number += 1 + tally.rejected - rejected;
      yield { record, number, file: input.name };
      // What the caller rejects has had its number.
      rejected = tally.rejected;
    }
    return number + tally.rejected - rejected;
  } catch (error) {
    throw blamed(error, input);
  } finally {
    await input.close();
  }
}

/** For a file that gives one value. */
export async function contentOf<T>(
  path: string,
  options: ReadOptions,
  tally: Tally,
  read: (input: Input) => Promise<T>,
): Promise<T> {
  const input = await openInput(path, options, tally);
  try {
    return await read(input);
  } catch (error) {
    throw blamed(error, input);
  } finally {
    await input.close();
  }
}
