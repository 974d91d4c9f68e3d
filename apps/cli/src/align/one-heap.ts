import { stat } from 'node:fs/promises';
import { canonicalLanguage } from '@isogloss/core';
import type { AlignFlags } from './flags.js';

/** Whether the languages share one file or folder, in which they are to be told apart. */
export async function isOneHeap(
  paths: readonly string[],
  languages: readonly string[] | undefined,
  flags: AlignFlags,
): Promise<boolean> {
  if (paths.length === 1) return true;
  if (!checksLanguages(languages, flags)) return false;
  // The reader says what is wrong with a path.
  const [first, ...others] = await Promise.all(
    paths.map((path) => stat(path, { bigint: true }).catch(() => undefined)),
  );
  return others.every((each) => each !== undefined && each.dev === first?.dev && each.ino === first.ino);
}

/** Vectors go by rows, so no document may be set aside where there are any. */
export function checksLanguages(languages: readonly string[] | undefined, flags: AlignFlags): boolean {
  const areAllAlike = languages !== undefined && new Set(languages.map(canonicalLanguage)).size === 1;
  return flags.languageCheck && (flags.sourceVectors ?? flags.targetVectors) === undefined && !areAllAlike;
}
