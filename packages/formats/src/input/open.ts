import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import type { Input } from '@isogloss/core';
import { openBytes } from './bytes.js';
import { createInput } from './create.js';
import { nameOf } from './names.js';
import type { ReadOptions } from './options.js';
import type { Tally } from './tally.js';

export interface OpenInput extends Input {
  /** Lets go of the file and of those opened beside it, however far they were read. */
  close(): Promise<void>;
}

export async function openInput(path: string, options: ReadOptions, tally: Tally): Promise<OpenInput> {
  options.onOpen?.(path);
  const bytes = await openBytes(path);
  const others: OpenInput[] = [];

  async function beside(name: string): Promise<Input | undefined> {
    const other = isAbsolute(name) ? name : join(dirname(path), name);
    if (!existsSync(other)) return undefined;
    others.push(await openInput(other, options, tally));
    return others.at(-1);
  }
  async function close(): Promise<void> {
    await Promise.all([bytes.close(), ...others.map((other) => other.close())]);
  }

  try {
    return { ...(await createInput({ ...bytes, name: nameOf(path), beside }, options, tally)), close };
  } catch (error) {
    await close();
    throw error;
  }
}
