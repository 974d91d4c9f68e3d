import { definePlugin, type TableRow, type Writer, z } from '@isogloss/core';
import { CSV_FORMULA, guarded, TSV_FORMULA } from '../formula-guard.js';
import { cellOf } from './cells.js';

interface Dialect {
  readonly extension: string;
  readonly separator: string;
  readonly needsQuotes: RegExp;
  readonly formula: RegExp;
}

// A quote inside a TSV cell is left bare: CSV readers take it as it is, and so does `cut`.
const TSV: Dialect = {
  extension: '.tsv',
  separator: '\t',
  needsQuotes: /^["\ufeff]|[\t\r\n]/,
  formula: TSV_FORMULA,
};
const CSV: Dialect = {
  extension: '.csv',
  separator: ',',
  needsQuotes: /[",;\t\r\n]|^\s|\s$/,
  formula: CSV_FORMULA,
};

const PIECE_CHARACTERS = 1 << 16;

const options = {
  header: z.boolean().default(true).describe('Start with the names of the columns'),
  guard: z
    .boolean()
    .default(true)
    .describe('Put an apostrophe before text that a spreadsheet would run as a formula'),
  bom: z
    .boolean()
    .default(false)
    .describe('Start with a byte-order mark, without which Excel garbles accents'),
};

function delimited(dialect: Dialect, { header, guard, bom }: z.output<z.ZodObject<typeof options>>): Writer {
  function cell(value: string | number | undefined): string {
    if (typeof value !== 'string') return String(value ?? '');
    const text = guard ? guarded(value, dialect.formula) : value;
    return dialect.needsQuotes.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  }
  return {
    extensions: [dialect.extension],
    async *write({ columns, rows }) {
      const line = (row: TableRow): string =>
        `${columns.map((column) => cell(cellOf(row, column))).join(dialect.separator)}\n`;
      if (bom) yield '\ufeff';
      if (header) yield `${columns.map(cell).join(dialect.separator)}\n`;
      if (Symbol.iterator in rows) yield* inPieces(rows, line);
      else for await (const row of rows) yield line(row);
    },
  };
}

/** Rows that are at hand go out many at a time, since each `yield` costs more than a row does. */
function* inPieces(rows: Iterable<TableRow>, line: (row: TableRow) => string): Generator<string> {
  let piece = '';
  for (const row of rows) {
    piece += line(row);
    if (piece.length < PIECE_CHARACTERS) continue;
    yield piece;
    piece = '';
  }
  yield piece;
}

export const tsvWriter = definePlugin('writer', {
  name: 'tsv',
  description: 'Tab-separated columns; a cell with a tab or a line break is quoted as in CSV',
  options,
  create: (chosen) => delimited(TSV, chosen),
});

export const csvWriter = definePlugin('writer', {
  name: 'csv',
  description: 'Comma-separated columns, for spreadsheets',
  options,
  create: (chosen) => delimited(CSV, chosen),
});
