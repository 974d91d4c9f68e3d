import { definePlugin, type Input, type Reader, z } from '@isogloss/core';
import { CSV_FORMULA, TSV_FORMULA, unguarded } from '../../formula-guard.js';
import { readCells } from './cells.js';
import { type Fields, isKnownName } from './fields.js';
import { rowMaker } from './grid.js';
import { findLayout, type TableOptions } from './layout.js';
import { type Row, recordReaders } from './records.js';

const SEPARATORS = ['\t', ',', ';', '|'];

async function* rowsOfTable(input: Input, fields: Fields, options: TableOptions): AsyncGenerator<Row> {
  const layout = await findLayout(input, fields, options);
  if (layout === undefined) return;
  const { dialect } = layout;
  const formula = dialect.separator === '\t' ? TSV_FORMULA : CSV_FORMULA;
  const rowOf = rowMaker(input, fields, layout, (cell) => unguarded(cell, formula));
  for await (const cells of readCells(input, dialect, layout)) {
    const row = rowOf(cells);
    if (row !== undefined) yield row;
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
