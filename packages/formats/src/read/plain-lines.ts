import { stat } from 'node:fs/promises';
import { builtIn, chooseReader, readersOf } from '../input/choose.js';
import type { ReadOptions } from '../input/options.js';
import { Tally } from '../input/tally.js';
import { areMemories } from './memories.js';
import { contentOf } from './records.js';

/** How many lines a file of plain text has. Undefined for any other format, and for what can be read only once. */
export async function countPlainLines(path: string, options: ReadOptions = {}): Promise<number | undefined> {
  if (!(await stat(path).catch(() => undefined))?.isFile()) return undefined;
  if (await areMemories([path], options)) return undefined;
  // Whoever reads the file afterwards tells of its faults.
  const quiet = { ...options, note: undefined, onSkip: undefined };
  const tally = new Tally(quiet);
  return contentOf(path, quiet, tally, async (input) => {
    const plain = readersOf(options.registry ?? builtIn).find(({ name }) => name === 'lines');
    if (chooseReader('documents', input, quiet) !== plain?.reader) return undefined;
    let count = 0;
    for await (const _ of input.lines()) count++;
    return count + tally.rejected;
  });
}
