import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { writeFileAtomic } from '@isogloss/formats';
import { contentHash } from '../jobs/content-hash.js';
import type { DiskStore } from '../jobs/disk-store.js';

const WRITTEN = contentHash('the tables and plots of the last run');
const SIGNATURE = /\bsettings:[\da-f]{8}\|/;

/**
 * Writes a run's tables and plots, by name, and removes those that the last run wrote and this one lacks.
 * Any other file that carries a signature may hold the user's work, so it stays, with a note.
 */
export async function replaceFigures(
  folder: string,
  files: ReadonlyMap<string, string>,
  store: DiskStore,
  note: (message: string) => void,
): Promise<void> {
  const written = store.get(WRITTEN);
  const left: string[] = [];
  for (const name of await readdir(folder)) {
    if (files.has(name) || !/\.(md|tex|svg)$/.test(name)) continue;
    const text = await readFile(join(folder, name), 'utf8').catch(() => '');
    if (Array.isArray(written) && written.includes(contentHash([name, text]))) await rm(join(folder, name));
    else if (SIGNATURE.test(text)) left.push(name);
  }
  if (left.length > 0) note(`These files in ${folder} are not from this run: ${left.join(', ')}.`);
  for (const [name, text] of files) await writeFileAtomic(join(folder, name), text);
  store.set(
    WRITTEN,
    Array.from(files, (file) => contentHash(file)),
  );
}
