import type { MemoryPart } from '@isogloss/core';
import { hasExtension } from '../input/names.js';
import type { ReadOptions } from '../input/options.js';
import { Tally } from '../input/tally.js';
import { collectMemory, type Memory } from '../memories/memory.js';
import { areMemories, partsOfFiles } from './memories.js';
import { readPairs } from './pairs.js';
import { Spool } from './spool.js';

export interface OpenMemory extends Memory {
  /** Lets go of the temporary file in which a large memory waits. */
  close(): void;
}

/** Reads files of pairs, folders of them, or two parallel files, as one memory with nothing left out. */
export async function openMemory(
  paths: string | readonly string[],
  options: ReadOptions = {},
): Promise<OpenMemory> {
  const spool = new Spool<MemoryPart>();
  try {
    const memory = await collectMemory(partsAt([paths].flat(), options), options.languages, spool);
    return { ...memory, close: () => spool.close() };
  } catch (error) {
    spool.close();
    throw error;
  }
}

async function* partsAt(paths: readonly string[], options: ReadOptions): AsyncGenerator<MemoryPart> {
  const hasTable = paths.some((path) => hasExtension(path, ['.xlsx', '.parquet']));
  if (paths.length === 2 && !hasTable && !(await areMemories(paths, options))) {
    yield { edge: 'start' };
    let [number, hasDocuments] = [0, false];
    for await (const { id, source, target } of readPairs(paths, options)) {
      const isOwn = id !== String(++number);
      yield { unit: { cells: { ...(isOwn && { id }), source: source.text, target: target.text } } };
      hasDocuments ||= source.text.trim().includes('\n');
    }
    if (hasDocuments)
      options.note?.('Each whole document became one unit. For pairs of sentences, use `isogloss segments`.');
    return;
  }
  const tally = new Tally(options);
  for await (const { record } of partsOfFiles(paths, options, tally)) yield record;
  tally.report();
}
