import { stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { IsoglossError } from '@isogloss/core';
import type { ReadOptions } from '../input/options.js';
import { Tally } from '../input/tally.js';
import { explained } from '../system-error.js';
import { filesUnder } from './walk.js';

/** A file, or those under a folder that a reader would see. A name starts with the last part of `path`. */
export async function listFiles(
  path: string,
  options: Pick<ReadOptions, 'note'> = {},
): Promise<{ readonly name: string; readonly path: string }[]> {
  const name = basename(resolve(path));
  const found = await stat(path).catch((error) => {
    throw explained(error, path, 'read');
  });
  if (found.isFile()) return [{ name, path }];
  if (!found.isDirectory())
    throw new IsoglossError('input', 'This is neither a plain file nor a folder.', { place: { file: path } });
  const tally = new Tally(options);
  const files = await filesUnder(path, tally);
  tally.report();
  return files.map((file) => ({ name: `${name}/${file}`, path: join(path, file) }));
}
