import type { Input } from '@isogloss/core';
import { quoted } from '../../printable.js';
import type { Row as SheetRow } from '../pages/office/xlsx.js';
import type { Cells } from './cells.js';
import { type Fields, locateFields } from './fields.js';
import { rowMaker } from './grid.js';
import { type Columns, columnsWithoutHeader, HEADER_WITHIN } from './layout.js';
import type { Row } from './records.js';

/** The rows of every sheet that has a header with the fields or, if none has, of the first sheet. */
export async function* rowsOfSheets(
  workbook: AsyncIterable<SheetRow>,
  input: Input,
  fields: Fields,
): AsyncGenerator<Row> {
  const sheets = new Map<string, Cells[]>();
  for await (const { sheet, line, cells: filled } of workbook) {
    const cells = new Array<string>(filled.reduce((most, { column }) => Math.max(most, column + 1), 0)).fill(
      '',
    );
    // Excel stores 0.998 as 0.99800000000000011.
    for (const { column, text, isText } of filled)
      cells[column] = isText || !Number.isFinite(Number(text)) ? text : String(Number(text));
    sheets.get(sheet)?.push({ line, cells }) ?? sheets.set(sheet, [{ line, cells }]);
  }
  const headers = Array.from(sheets.values(), (rows) =>
    rows
      .slice(0, HEADER_WITHIN)
      .findIndex(({ cells }) => locateFields(cells, fields, input).problem === undefined),
  );
  for (const [index, [sheet, rows]] of [...sheets].entries()) {
    const at = headers[index];
    if (at < 0 && (index > 0 || headers.some((other) => other >= 0))) {
      input.note(
        `The sheet ${quoted(sheet)} has no header with the columns that are wanted, and is left out.`,
      );
      continue;
    }
    for (const { line } of rows.slice(0, Math.max(at, 0))) input.leaveOut('a title above the header', line);
    const columns =
      at < 0
        ? columnsWithoutHeader(input, fields, rows.slice(0, HEADER_WITHIN))
        : underHeader(rows, at, fields, input);
    const rowOf = rowMaker(input, fields, columns, (cell) => cell);
    for (const { line, cells } of rows.slice(at + 1)) {
      // A sheet stores no empty cell.
      const row = rowOf({
        line,
        cells: [...cells, ...new Array<string>(Math.max(0, columns.width - cells.length)).fill('')],
      });
      if (row !== undefined) yield row;
    }
  }
}

/** A remark beside the table gets a column, since no stray separator can have put it there. */
function underHeader(rows: readonly Cells[], at: number, fields: Fields, input: Input): Columns {
  const { cells } = rows[at];
  const width = rows.slice(at).reduce((most, row) => Math.max(most, row.cells.length), 0);
  const header = Array.from({ length: width }, (_, column) => cells[column] ?? `column ${column + 1}`);
  return { positions: locateFields(cells, fields, input).positions, header, width };
}
