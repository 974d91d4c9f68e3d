import { IsoglossError, SIDES, type Sides, type Table, type TableRow } from '@isogloss/core';

/** Own keys only, as a column may be called "constructor". */
export function cellOf(row: TableRow, column: string): string | number | undefined {
  const value = Object.hasOwn(row, column) ? row[column] : undefined;
  if (typeof value === 'number' && !Number.isFinite(value)) {
    throw new IsoglossError('numeric', `The result has ${value} in its column "${column}".`);
  }
  return value;
}

export function textOf(row: TableRow, column: string): string {
  return String(cellOf(row, column) ?? '');
}

/** For a format that has no way to quote: tabs and whatever any reader takes as a line break become spaces. */
export function oneLine(text: string): string {
  return text.replace(/\r\n|[\p{Cc}\u2028\u2029]/gu, ' ');
}

export function requireColumns(
  table: Table,
  format: string,
  columns: readonly string[],
  remedy: string,
): void {
  if (columns.every((column) => table.columns.includes(column))) return;
  throw new IsoglossError(
    'usage',
    `The format "${format}" needs the columns ${columns.join(', ')}, and this result has ${table.columns.join(', ')}.`,
    { remedy },
  );
}

export function requireSides(table: Table, format: string): void {
  requireColumns(table, format, SIDES, 'It is for pairs of texts, such as those of align --segments.');
}

export function languagesOf(table: Table, format: string): Sides<string> {
  requireSides(table, format);
  if (table.languages !== undefined) return table.languages;
  throw new IsoglossError('usage', `The format "${format}" needs the two languages.`, {
    remedy: 'Pass --langs.',
  });
}
