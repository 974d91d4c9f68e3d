import type { Input, Line } from '@isogloss/core';
import { fault } from '../../input/fault.js';
import { ensureLines } from '../../input/not-text.js';
import { namesOfLanguage } from '../../languages.js';
import { counted } from '../../printable.js';
import { parseNumber } from '../numbers.js';
import { type Cells, type Dialect, loadRowParser, splitPlainly } from './cells.js';
import {
  chosenColumns,
  columnsRemedy,
  DICTIONARY_FIELDS,
  type Fields,
  isGlossaryComment,
  isKnownName,
  LINK_FIELDS,
  locateFields,
  WITH_BRACKETS,
} from './fields.js';

export interface Columns {
  readonly positions: ReadonlyMap<string, number>;
  readonly width: number;
  readonly header?: readonly string[];
}

export interface Layout extends Columns {
  readonly dialect: Dialect;
  /** The first line that may hold data. */
  readonly from: number;
}

export interface TableOptions {
  /** The first is the usual one. The others are taken where they give a header, or even rows. */
  readonly separators: readonly string[];
  readonly quotes?: Dialect['quotes'];
}

type Split = (line: Line, separator: string) => string[];

export const HEADER_WITHIN = 20;

/** Finds the separator and the header from the first lines. An empty file has no layout. */
export async function findLayout(
  input: Input,
  fields: Fields,
  options: TableOptions,
): Promise<Layout | undefined> {
  ensureLines(input);
  const lines = input.firstLines().filter(({ text }) => /[^\s,;"]/.test(text));
  const parseRow = await loadRowParser();
  const dialectOf = (separator: string): Dialect => ({
    separator,
    quotes: options.quotes ?? (separator === '\t' ? 'auto' : 'always'),
  });
  const split: Split = ({ text }, separator) =>
    parseRow(text, dialectOf(separator)) ?? splitPlainly(text, separator);
  if (lines.length === 0) {
    for await (const { text, line } of input.lines()) {
      if (/[^\s,;"]/.test(text))
        throw fault(input, 'The table starts too far down.', 'Remove the empty lines.', line);
    }
    return undefined;
  }

  for (const line of lines.slice(0, HEADER_WITHIN)) {
    for (const separator of options.separators) {
      const header = split(line, separator);
      const { positions, problem } = locateFields(header, fields, input);
      // "Text" alone, or after a comma, is as likely to be a title or a document as a header.
      const isConvincing = positions.size > 1 || (line === lines[0] && separator === options.separators[0]);
      if (
        problem === undefined &&
        (isConvincing || isEven(lines.slice(lines.indexOf(line)), separator, split))
      ) {
        return {
          dialect: dialectOf(separator),
          positions,
          width: header.length,
          header,
          from: line.line + 1,
        };
      }
    }
  }
  const separator = likeliestSeparator(lines, fields, options.separators, split);
  const rows = lines.map((line) => ({ line: line.line, cells: split(line, separator) }));
  const isComment =
    fields === DICTIONARY_FIELDS && separator === '\t' && rows.length > 1 && isGlossaryComment(lines[0].text);
  return {
    ...columnsWithoutHeader(input, fields, rows.slice(Number(isComment))),
    dialect: dialectOf(separator),
    from: isComment ? lines[0].line + 1 : 1,
  };
}

export function columnsWithoutHeader(input: Input, fields: Fields, first: readonly Cells[]): Columns {
  const rows = first.map(({ cells }) => withoutEmptyEnd(cells));
  const width = commonest(rows.map((row) => row.length));
  const positions = numberedPositions(input, fields) ?? assumedPositions(input, fields, rows, width, first);
  // Any entry of a glossary may have a remark after it.
  const hasRemarks =
    fields === DICTIONARY_FIELDS &&
    rows.some((row) => row.length === 3) &&
    rows.every((row) => parseNumber(row[2] ?? '') === undefined);
  const least = hasRemarks ? 3 : 0;
  return { positions, width: Math.max(width, least, ...Array.from(positions.values(), (at) => at + 1)) };
}

function isEven(lines: readonly Line[], separator: string, split: Split): boolean {
  const widths = lines.map((line) => split(line, separator).length);
  return widths[0] > 1 && widths[0] === commonest(widths.slice(1));
}

/** Without a header, a comma in running text must not pass for a separator: only ids and words may have it. */
function likeliestSeparator(
  lines: readonly Line[],
  fields: Fields,
  separators: readonly string[],
  split: Split,
): string {
  const evenRows = (separator: string): number => {
    const widths = lines.map((line) => split(line, separator).length);
    const width = commonest(widths);
    return width > 1 ? widths.filter((other) => other === width).length : 0;
  };
  const named = separators.find((separator) =>
    lines
      .slice(0, 1)
      .some((line) => split(line, separator).length > 1 && split(line, separator).some(isKnownName)),
  );
  if (separators[0] === '\t' && evenRows('\t') > 0) return '\t';
  if (separators[0] === '\t' && fields !== LINK_FIELDS && fields !== DICTIONARY_FIELDS) return named ?? '\t';
  const candidates = fields === LINK_FIELDS ? [...separators, ' '] : separators;
  // A tab or a semicolon in every row says more than a comma does.
  const byWeight = [...new Set(['\t', ';', ...candidates])].filter((separator) =>
    candidates.includes(separator),
  );
  const best = byWeight.reduce((a, b) => (evenRows(b) > evenRows(a) ? b : a));
  return evenRows(best) > 0 ? best : separators[0];
}

function numberedPositions(input: Input, fields: Fields): Map<string, number> | undefined {
  const chosen = chosenColumns(input, fields);
  const isComplete = fields.required.every((field) => chosen.has(field));
  if (!isComplete || ![...chosen.values()].every((column) => /^[1-9]\d{0,5}$/.test(column))) return undefined;
  return new Map([...chosen].map(([field, column]) => [field, Number(column) - 1]));
}

function assumedPositions(
  input: Input,
  fields: Fields,
  rows: readonly string[][],
  width: number,
  lines: readonly Cells[],
): Map<string, number> {
  const first = rows.findIndex((row) => row.length === width);
  const order = fields.byPosition[width - 1];
  if (
    order === undefined ||
    chosenColumns(input, fields).size > 0 ||
    looksLikeHeader(rows.slice(first), fields)
  ) {
    const numbers = fields.required.map((field, index) => `${field}=${index + 1}`).join(',');
    throw fault(
      input,
      locateFields(rows[first], fields, input).problem ??
        `The table has ${counted(width, 'column')} and no clear header.`,
      `${columnsRemedy(fields)} If there is no header, number them: --columns ${numbers}. If this is no table, pass --input-format.`,
      lines[first].line,
    );
  }
  const positions = new Map(order.map((field, index) => [field, index]));
  if (width === 3 && rows.every((row) => parseNumber(row[2] ?? '') === undefined)) {
    // A third column of words is a reviewer's verdict, or a dictionary's part of speech.
    positions.delete(order[2]);
    if (fields === LINK_FIELDS) positions.set('decision', 2);
  }
  if (fields !== LINK_FIELDS && fields !== DICTIONARY_FIELDS) {
    input.note(`There is no header, so the columns are read as ${order.join(', ')}.`);
  }
  return positions;
}

/** A header that names other columns, or other languages, must not be read as data. */
function looksLikeHeader([first, ...rest]: readonly string[][], fields: Fields): boolean {
  const hasNumberBelow = (column: number): boolean => parseNumber(rest[0]?.[column] ?? '') !== undefined;
  if (/^(?!nan$|inf$)[\p{L} _]+$/iu.test(first[2] ?? '') && hasNumberBelow(2)) return true;
  if (fields === DICTIONARY_FIELDS) return false;
  if (first.some(isKnownName)) return true;
  if (fields === LINK_FIELDS) return false;
  const isWord = (cell: string): boolean => /^[\p{L}_][\p{L}\d_-]{0,30}$/u.test(cell.trim());
  const isCode = (cell: string): boolean =>
    /^[a-z]{2}([-_][a-z]{2})?$/i.test(cell) && namesOfLanguage(cell).length > 0;
  return (
    first.every(isCode) ||
    (first.every((cell) => WITH_BRACKETS.test(cell)) &&
      !rest.some((row) => WITH_BRACKETS.test(row[0] ?? ''))) ||
    (first.every(isWord) && rest.length > 0 && rest.every((row) => !row.every(isWord)))
  );
}

function withoutEmptyEnd(cells: string[]): string[] {
  return cells.slice(0, cells.findLastIndex((cell) => cell.trim() !== '') + 1);
}

/** Of equally common values, the greatest. */
function commonest(values: readonly number[]): number {
  const count = (value: number): number => values.filter((other) => other === value).length;
  return values.toSorted((a, b) => count(b) - count(a) || b - a)[0];
}
