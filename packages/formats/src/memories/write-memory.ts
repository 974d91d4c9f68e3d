import { bothSides, type Sides, type Table, type TableRow, type Unit, type Writer } from '@isogloss/core';
import { likeness } from '../languages.js';
import { counted, printable } from '../printable.js';
import { textOf } from '../writers/cells.js';
import { columnNamed } from './columns.js';
import type { Memory } from './memory.js';
import { DRAFT, FUZZY, LACKING, sidesOf } from './pairs.js';

export interface MemoryWriting extends Pick<Table, 'properties'> {
  /** Hears what the format cannot hold. */
  readonly note?: (message: string) => void;
}

export interface Written {
  readonly suffixes?: readonly string[];
  readonly pieces: ReturnType<Writer['write']>;
}

const LOSSES_NAMED = 20;

/** A memory in a writer's format: as it was read, if that is its own format, and otherwise by way of a table. */
export function writeMemoryWith(
  writer: Writer,
  memory: Memory,
  { properties, note }: MemoryWriting,
): Written {
  const losses = new Map<string, number>();
  const lose = (what: string): void => void losses.set(what, (losses.get(what) ?? 0) + 1);
  const languages = languagesFor(writer, memory);
  const isTable = writer.holds === undefined;
  const columns = (isTable && memory.annotatedColumns) || memory.columns;
  const table = { columns, languages, isMemory: true, properties, rows: rows() };

  function* rows(): Generator<TableRow> {
    for (const { unit, extras, annotations } of memory.parts()) {
      for (const extra of extras ?? unit?.extras ?? []) lose(extra);
      if (unit === undefined) continue;
      const row = rowOf(unit, writer);
      if (typeof row === 'string') lose(`units skipped as ${row}`);
      else {
        for (const loss of lossesOf(unit.cells, writer, languages)) lose(loss);
        yield isTable ? { ...row, ...annotations } : row;
      }
    }
    if (losses.size === 0) return;
    const named = Array.from(losses, ([what, count]) => `${what} (${count.toLocaleString('en')})`);
    const more = named.splice(LOSSES_NAMED).length;
    const rest = more > 0 ? `, and ${counted(more, 'other kind')}` : '';
    note?.(printable(`The output's format cannot hold: ${named.join(', ')}${rest}.`));
  }

  async function* originals(): AsyncGenerator<string> {
    for (const { original = '' } of memory.parts()) yield original;
  }
  const isOwnFormat = writer.extensions.includes(`.${memory.dialect?.split(' ')[0]}`);
  if (isOwnFormat && (properties === undefined || !writer.extensions.includes('.tmx')))
    return { pieces: originals() };
  return { suffixes: writer.suffixes?.(table), pieces: writer.write(table) };
}

/** A file's name goes by the languages that were asked for, and its content by those that the memory states. */
function languagesFor(writer: Writer, { languages, statedLanguages }: Memory): Sides<string> | undefined {
  if (languages === undefined || writer.suffixes !== undefined) return languages;
  return bothSides((side) => statedLanguages[side] ?? languages[side]);
}

/** The unit as a row, or why the format has no place for it. Only those made for work in progress can mark a draft. */
function rowOf(unit: Unit, writer: Writer): TableRow | string {
  const { cells, unfinished } = unit;
  if (writer.extensions.some((extension) => extension === '.xliff' || extension === '.po')) {
    if (textOf(cells, 'source') === '') return LACKING;
    if (unfinished === undefined || textOf(cells, 'target') === '') return cells;
    return unfinished === DRAFT || unfinished === FUZZY ? { ...cells, state: 'draft' } : unfinished;
  }
  const sides = sidesOf(unit);
  if (typeof sides !== 'string') return cells;
  if (sides !== LACKING) return sides;
  if (writer.holds === undefined)
    return { ...cells, source: textOf(cells, 'source'), target: textOf(cells, 'target') };
  const hasText = Object.keys(cells).some((header) => columnNamed(header).kind === 'text' && cells[header]);
  return hasText && writer.extensions.includes('.tmx') ? cells : sides;
}

function lossesOf(cells: TableRow, writer: Writer, languages: Sides<string> | undefined): Set<string> {
  const lost = new Set<string>();
  if (writer.holds === undefined) return lost;
  for (const header of Object.keys(cells)) {
    const text = textOf(cells, header);
    const { kind, name, owner } = columnNamed(header);
    if (text === '' || writer.holds(header, text)) continue;
    if (writer.holds(header, '')) lost.add('line breaks or other characters, which became spaces');
    else if (kind === 'markup') lost.add('inline tags');
    else if (kind === 'text') lost.add(`texts in ${name}`);
    else if (kind !== 'lang') lost.add(`values of ${header.replace(/#\d+$/, '')}`);
    else if (
      languages &&
      likeness(text, languages[owner === 'source' ? 'source' : 'target']) < 2 &&
      !writer.suffixes
    )
      lost.add(`the tag ${text}`);
  }
  return lost;
}
