import { definePlugin, type Input, type Reader, z } from '@isogloss/core';
import { CSV_FORMULA, TSV_FORMULA, unguarded } from '../../formula-guard.js';
import { counted } from '../../printable.js';
import { readCells } from './cells.js';
import { type Fields, isKnownName } from './fields.js';
import { findLayout, type TableOptions } from './layout.js';
import { type Row, recordReaders } from './records.js';

const SEPARATORS = ['\t', ',', ';', '|'];
const TEXTS = new Set(['text', 'source', 'target']);

async function* rowsOfTable(input: Input, fields: Fields, options: TableOptions): AsyncGenerator<Row> {
  const layout = await findLayout(input, fields, options);
  if (layout === undefined) return;
  const { dialect, positions, header, width } = layout;
  const formula = dialect.separator === '\t' ? TSV_FORMULA : CSV_FORMULA;
  const needed = Math.max(...fields.required.map((field) => (positions.get(field) ?? 0) + 1));
  // A nameless column at the end comes from a spreadsheet's stray formatting, and would hide a stray separator.
  const named =
    header === undefined ? width : Math.max(needed, header.findLastIndex((name) => name.trim() !== '') + 1);

  for await (const { line, cells } of readCells(input, dialect, layout)) {
    const filled = cells.findLastIndex((cell) => cell.trim() !== '') + 1;
    if (filled === 0) continue;
    if (cells.length < needed || filled > named) {
      input.reject(
        `The row has ${counted(cells.length, 'cell')}, and the table has ${counted(named, 'column')}.`,
        line,
        filled > named ? 'Put a cell that holds the separator in quotes.' : undefined,
      );
    } else if (header?.every((name, index) => name === cells[index])) {
      input.leaveOut('a repeat of the header', line);
    } else {
      const values: Record<string, string> = {};
      for (const [field, at] of positions) {
        const cell = unguarded(cells[at] ?? '', formula);
        values[field] = TEXTS.has(field) ? cell : cell.trim();
      }
      yield { line, values };
    }
  }
}

const options = {
  separator: z
    .string()
    .regex(/^[^"\r\n]$/)
    .optional()
    .describe('The character between cells; by default a tab, comma, semicolon or bar, as the header shows'),
  quotes: z
    .enum(['auto', 'always', 'never'])
    .optional()
    .describe('Whether quotes enclose cells; by default auto between tabs, and otherwise always'),
};

function tableReader(
  usual: string,
  { separator, quotes }: z.output<z.ZodObject<typeof options>>,
): Omit<Reader, 'extensions'> {
  const separators = separator === undefined ? [...new Set([usual, ...SEPARATORS])] : [separator];
  return recordReaders((input, fields) => rowsOfTable(input, fields, { separators, quotes }));
}

export const tsvReader = definePlugin('reader', {
  name: 'tsv',
  description: 'Tab-separated columns, with or without a header',
  options,
  create: (chosen): Reader => ({
    ...tableReader('\t', chosen),
    extensions: ['.tsv', '.tab'],
    recognizes: ([first]) =>
      new Set(
        first
          .replaceAll('"', '')
          .split(/[\t,;]/)
          .filter(isKnownName),
      ).size > 1,
  }),
});

export const csvReader = definePlugin('reader', {
  name: 'csv',
  description: 'Columns as a spreadsheet saves them, with commas or semicolons',
  options,
  create: (chosen): Reader => ({ ...tableReader(',', chosen), extensions: ['.csv'] }),
});
