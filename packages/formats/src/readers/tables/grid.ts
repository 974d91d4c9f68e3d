import type { Input } from '@isogloss/core';
import { counted } from '../../printable.js';
import type { Cells } from './cells.js';
import type { Fields } from './fields.js';
import type { Columns } from './layout.js';
import { columnsOfMemory, type Row } from './records.js';

const TEXTS = new Set(['text', 'source', 'target']);

/** Makes a row of some cells, or nothing of those that are blank or bad. `textOf` undoes a format's escapes. */
export function rowMaker(
  input: Input,
  fields: Fields,
  { positions, header, width }: Columns,
  textOf: (cell: string) => string,
): (cells: Cells) => Row | undefined {
  const needed = Math.max(...fields.required.map((field) => (positions.get(field) ?? 0) + 1));
  // A nameless column at the end comes from a spreadsheet's stray formatting, and would hide a stray separator.
  const named =
    header === undefined ? width : Math.max(needed, header.findLastIndex((name) => name.trim() !== '') + 1);
  const columns = columnsOfMemory(
    Array.from({ length: named }, (_, at) => header?.[at] ?? ''),
    positions,
  );

  return ({ line, cells }) => {
    const filled = cells.findLastIndex((cell) => cell.trim() !== '') + 1;
    if (filled === 0) return undefined;
    if (cells.length < needed || filled > named) {
      input.reject(
        `The row has ${counted(cells.length, 'cell')}, and the table has ${counted(named, 'column')}.`,
        line,
        filled > named ? 'Put a cell that holds the separator in quotes.' : undefined,
      );
      return undefined;
    }
    if (header?.every((name, index) => name === cells[index])) {
      input.leaveOut('a repeat of the header', line);
      return undefined;
    }
    const values: Record<string, string> = {};
    for (const [field, at] of positions) {
      const cell = textOf(cells[at] ?? '');
      values[field] = TEXTS.has(field) ? cell : cell.trim();
    }
    if (!fields.keepsAll) return { line, values };
    return { line, values, all: columns.map((column, at) => [column, textOf(cells[at] ?? '')]) };
  };
}
