import { type Choice, IsoglossError, type Registry, type Table, type Writer } from '@isogloss/core';
import { builtIn } from './input/choose.js';
import { hasExtension } from './input/names.js';
import type { Memory } from './memories/memory.js';
import { type Written, writeMemoryWith } from './memories/write-memory.js';
import { standardStreamOf } from './output/sink.js';
import { writeFiles } from './output/write-files.js';

export interface WriteOptions {
  /** A writer, with its options. By default the extension of `output` picks one, and otherwise it is TSV. */
  readonly format?: Choice;
  /** A path. The default is standard output. */
  readonly output?: string;
  readonly registry?: Registry;
  /** For TMX: the `date`, `author` and any other properties of the file, and of each unit that lacks its own. */
  readonly properties?: Table['properties'];
  /** Takes a sentence for the user, such as that the extension names no format. */
  readonly note?: (message: string) => void;
  /** Hears of each file before it is written, and may refuse it by throwing. */
  readonly onOpen?: (path: string) => void;
}

/** Writes a result, whole or not at all. */
export async function writeTable(table: Table, options: WriteOptions = {}): Promise<void> {
  const { properties } = options;
  await writeWith(options, (writer) => ({
    suffixes: writer.suffixes?.(table),
    pieces: writer.write(properties ? { ...table, properties } : table),
  }));
}

/** Writes a memory with all that the format can hold. A note counts the rest. */
export async function writeMemory(memory: Memory, options: WriteOptions = {}): Promise<void> {
  await writeWith(options, (writer) => writeMemoryWith(writer, memory, options));
}

async function writeWith(options: WriteOptions, write: (writer: Writer) => Written): Promise<void> {
  const { output = '-' } = options;
  const writer = chooseWriter(options);
  if (options.properties !== undefined && !writer.extensions.includes('.tmx'))
    options.note?.('--property is for TMX, and has no effect on this format.');
  const { suffixes, pieces } = write(writer);
  if (suffixes !== undefined && standardStreamOf(output) !== undefined) {
    throw new IsoglossError('usage', 'This format is several files, so it cannot go to standard output.', {
      remedy: `Give the start of their names with --output; ${suffixes.join(' and ')} will be added.`,
    });
  }
  const stem = output.replace(/\.gz$/i, '');
  const paths = suffixes?.map((suffix) => stem + suffix + output.slice(stem.length)) ?? [output];
  for (const path of paths) options.onOpen?.(path);
  await writeFiles(paths, pieces);
}

function chooseWriter({ format, output = '-', registry = builtIn, note }: WriteOptions): Writer {
  if (/\.zst$/i.test(output)) note?.(`${output} is not compressed: only a name that ends in .gz is.`);
  if (format !== undefined) return registry.create('writer', format);
  const byExtension = registry
    .list('writer')
    .filter((plugin) => plugin.options.safeParse({}).success)
    .map(({ name }) => registry.create('writer', name))
    .findLast(({ extensions }) => hasExtension(output, extensions));
  const [, extension] = /[^/\\](\.\w+)$/.exec(output.replace(/\.gz$/i, '')) ?? [];
  if (byExtension === undefined && extension !== undefined)
    note?.(`No format goes by ${extension}, so ${output} is written as TSV. --format chooses another.`);
  return byExtension ?? registry.create('writer', 'tsv');
}
