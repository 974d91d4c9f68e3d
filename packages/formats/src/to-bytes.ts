import { type Choice, createRegistry, type Table, type Writer } from '@isogloss/core';
import { concat } from './input/chunks.js';
import type { Memory } from './memories/memory.js';
import { type MemoryWriting, type Written, writeMemoryWith } from './memories/write-memory.js';
import { csvWriter, tsvWriter } from './writers/delimited.js';
import { jsonlWriter } from './writers/jsonl.js';
import { parallelWriter } from './writers/parallel.js';
import { poWriter } from './writers/po.js';
import { tmxWriter } from './writers/tmx.js';
import { xliffWriter } from './writers/xliff.js';
import { xlsxWriter } from './writers/xlsx.js';

export interface WrittenFile {
  /** What follows the stem of its name: `.tmx`, or `.en` and `.fr` for parallel text. */
  readonly suffix: string;
  readonly bytes: Uint8Array;
}

/**
 * The files that `writeTable` would write, as `tmx`, `xliff`, `po`, `xlsx`, `csv`, `tsv`, `jsonl` or `parallel`.
 *
 * @example
 * const [{ bytes }] = await tableToBytes({ columns: ['source', 'target'], rows, languages }, { name: 'csv', bom: true });
 */
export function tableToBytes(table: Table, format: Choice): Promise<WrittenFile[]> {
  return filesOf(format, (writer) => ({ suffixes: writer.suffixes?.(table), pieces: writer.write(table) }));
}

/** The files that `writeMemory` would write. */
export function memoryToBytes(
  memory: Memory,
  format: Choice,
  options: MemoryWriting = {},
): Promise<WrittenFile[]> {
  return filesOf(format, (writer) => writeMemoryWith(writer, memory, options));
}

async function filesOf(format: Choice, write: (writer: Writer) => Written): Promise<WrittenFile[]> {
  const writers = [
    tmxWriter,
    xliffWriter,
    poWriter,
    xlsxWriter,
    csvWriter,
    tsvWriter,
    jsonlWriter,
    parallelWriter,
  ];
  const writer = createRegistry(writers).create('writer', format);
  const { suffixes = writer.extensions.slice(0, 1), pieces } = write(writer);
  const encoder = new TextEncoder();
  const files = suffixes.map((): Uint8Array[] => []);
  for await (const piece of pieces) {
    for (const [at, part] of [piece].flat().entries())
      files[at].push(typeof part === 'string' ? encoder.encode(part) : part);
  }
  return suffixes.map((suffix, at) => ({ suffix, bytes: concat(files[at]) }));
}
