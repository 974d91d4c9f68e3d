import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Tally } from '../input/tally.js';
import { explained } from '../system-error.js';

/** Hidden files, Word's lock files, and what macOS adds to an archive. */
const HIDDEN = /^(\.|~\$|__MACOSX$)/;

export async function isFolder(path: string): Promise<boolean> {
  return path !== '-' && ((await stat(path).catch(() => undefined))?.isDirectory() ?? false);
}

/** Whether it can be read only once, as standard input and pipes can. */
export async function isStream(path: string): Promise<boolean> {
  return ['-', '/dev/stdin'].includes(path) || ((await stat(path).catch(() => undefined))?.isFIFO() ?? false);
}

export async function isSameFolder(first: string, second: string): Promise<boolean> {
  return (await realpath(first)) === (await realpath(second));
}

/** The files under a folder, as relative paths with `/`, in an order that no file system or locale changes. */
export async function filesUnder(root: string, tally: Tally): Promise<string[]> {
  const files: string[] = [];
  const visited = new Set<string>();
  const linkedFolders: string[] = [];

  async function visit(prefix: string): Promise<void> {
    const folder = join(root, prefix);
    const real = await realpath(folder);
    if (visited.has(real)) return tally.leaveOut({ file: folder }, 'a link to a folder that is read anyway');
    visited.add(real);
    const entries = await readdir(folder, { withFileTypes: true });
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const [name, file] = [prefix + entry.name, join(folder, entry.name)];
      const target = entry.isSymbolicLink() ? await stat(file).catch(() => undefined) : entry;
      if (HIDDEN.test(entry.name)) tally.leaveOut({ file }, 'hidden');
      else if (entry.isDirectory()) await visit(`${name}/`);
      else if (target?.isDirectory()) linkedFolders.push(`${name}/`);
      else if (target?.isFile()) files.push(name);
      else tally.leaveOut({ file }, 'a broken link or not a plain file');
    }
  }

  try {
    await visit('');
    // Last, so that a file keeps its own path rather than one through a link. The list grows as it is walked.
    for (const linked of linkedFolders) await visit(linked);
  } catch (error) {
    throw explained(error, error instanceof Error && 'path' in error ? String(error.path) : root, 'read');
  }
  return files.sort();
}
