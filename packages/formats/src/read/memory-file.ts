import { IsoglossError, type Reader } from '@isogloss/core';
import { createInput, inMemory } from '../input/create.js';
import { blamed } from '../input/fault.js';
import { hasExtension } from '../input/names.js';
import type { ReadOptions } from '../input/options.js';
import { Tally } from '../input/tally.js';
import { collectMemory, type Memory } from '../memories/memory.js';
import { partsOf } from '../memories/parts.js';
import { xlsxReader } from '../readers/pages/office/xlsx.js';
import { poReader } from '../readers/po/po.js';
import { csvReader, tsvReader } from '../readers/tables/delimited.js';
import { jsonlReader } from '../readers/tables/jsonl.js';
import { tmxReader } from '../readers/xml/tmx.js';
import { xliffReader } from '../readers/xml/xliff.js';

export type MemoryFileOptions = Pick<ReadOptions, 'languages' | 'columns' | 'encoding' | 'onError' | 'note'>;

function readers(): Reader[] {
  return [tmxReader, xliffReader, poReader, xlsxReader, csvReader, tsvReader, jsonlReader].map((plugin) =>
    plugin.create(),
  );
}

/** The extensions that `readMemoryFile` takes, each with its dot. */
export function memoryExtensions(): string[] {
  return readers().flatMap(({ extensions }) => extensions);
}

/**
 * The memory in a file that is held in memory. Its name picks the format.
 *
 * @example
 * const memory = await readMemoryFile(file.name, new Uint8Array(await file.arrayBuffer()));
 * for (const { unit } of memory.parts()) if (unit) console.log(unit.cells.source, unit.cells.target);
 */
export async function readMemoryFile(
  name: string,
  bytes: Uint8Array,
  options: MemoryFileOptions = {},
): Promise<Memory> {
  const reader = readers().find(({ extensions }) => hasExtension(name, extensions));
  if (reader === undefined) {
    throw new IsoglossError('input', 'This is not a memory of a known format.', {
      place: { file: name },
      remedy: `Memories end in ${memoryExtensions().join(' ')}.`,
    });
  }
  const tally = new Tally(options);
  const input = await createInput(inMemory(name, bytes), options, tally);
  try {
    const memory = await collectMemory(partsOf(reader, input), options.languages);
    tally.report();
    return memory;
  } catch (error) {
    throw blamed(error, input);
  }
}
