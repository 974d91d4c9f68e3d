import type { Input, Line } from '@isogloss/core';
import { LIMITS, recordTooLarge, tooManyFields } from '../../limits.js';

export interface Dialect {
  readonly separator: string;
  /** With `auto`, a quote is text wherever the row makes sense without quoting, as it does in raw corpora. */
  readonly quotes: 'auto' | 'always' | 'never';
}

export interface Cells {
  readonly line: number;
  readonly cells: string[];
}

/** The cells of one row, or nothing if its quotes are not those of CSV. */
export type RowParser = (text: string, dialect: Dialect) => string[] | undefined;

export async function loadRowParser(): Promise<RowParser> {
  const { parse } = await ('Buffer' in globalThis
    ? import('csv-parse/sync')
    : import('csv-parse/browser/esm/sync'));
  return (text, dialect) => {
    const { separator } = dialect;
    if (!opensQuote(text, dialect)) return splitPlainly(text, separator);
    const options = { delimiter: separator, record_delimiter: '\n', trim: separator !== '\t' };
    // The parser is told to allow a bare quote, as in 5" disk, only once the quoted cells are known to be sound.
    const { isOpen, isSound, hasBareQuote } = scanQuotes(text, false, separator);
    if (isOpen || !isSound) return undefined;
    try {
      return parse(text, { ...options, relax_quotes: hasBareQuote })[0];
    } catch {
      return undefined;
    }
  };
}

export function splitPlainly(text: string, separator: string): string[] {
  const cells = text.split(separator);
  return separator === '\t' ? cells : cells.map((cell) => cell.trim());
}

function opensQuote(text: string, { separator, quotes }: Dialect): boolean {
  if (quotes === 'never') return false;
  return separator === '\t' ? text.startsWith('"') || text.includes('\t"') : text.includes('"');
}

interface Quoting {
  /** The text ends inside a quoted cell. */
  readonly isOpen: boolean;
  /** Every closing quote also ends its cell. */
  readonly isSound: boolean;
  readonly hasBareQuote: boolean;
}

function scanQuotes(text: string, wasOpen: boolean, separator: string): Quoting {
  const isAtEdge = (quote: number, step: number): boolean => {
    let at = quote + step;
    while (separator !== '\t' && text[at] === ' ') at += step;
    return (text[at] ?? separator) === separator;
  };
  let [isOpen, isSound, hasBareQuote] = [wasOpen, true, false];
  for (let at = text.indexOf('"'); at >= 0; at = text.indexOf('"', at + 1)) {
    if (!isOpen) {
      isOpen = isAtEdge(at, -1);
      hasBareQuote ||= !isOpen;
    } else if (text[at + 1] === '"') at++;
    else {
      isOpen = false;
      isSound &&= isAtEdge(at, 1);
    }
  }
  return { isOpen, isSound, hasBareQuote };
}

/**
 * The rows from line `from` on. Lines are gathered into rows here and parsed one row at a time, so that a
 * stray quote has a line number and costs only its own row.
 */
export async function* readCells(
  input: Input,
  dialect: Dialect,
  { from, width }: { from: number; width: number },
): AsyncGenerator<Cells> {
  const { separator, quotes } = dialect;
  const parseRow = await loadRowParser();
  const fits = ({ text }: Line): boolean => text === '' || text.split(separator, width + 1).length === width;

  function* single({ text, line }: Line): Generator<Cells> {
    const parsed = parseRow(text, dialect);
    const isRaw =
      quotes === 'auto' && (parsed === undefined || (parsed.length < width && fits({ text, line })));
    const cells = isRaw ? splitPlainly(text, separator) : parsed;
    if (cells !== undefined) yield { line, cells };
    else
      input.reject(
        'A quote is not closed at the end of its cell.',
        line,
        'Put the cell in quotes, and double each quote inside it.',
      );
  }

  function* several(lines: readonly Line[]): Generator<Cells> {
    const isRaw = lines.length <= 1 || (quotes === 'auto' && lines.every(fits));
    const cells = isRaw ? undefined : parseRow(lines.map(({ text }) => text).join('\n'), dialect);
    if (cells !== undefined) yield { line: lines[0].line, cells };
    else for (const line of lines) yield* single(line);
  }

  let open: Line[] = [];
  let [size, parts] = [0, 0];
  for await (const line of input.lines()) {
    if (line.line < from) {
      if (line.line < from - 1 && line.text.trim() !== '')
        input.leaveOut('a title above the header', line.line);
      continue;
    }
    const { text } = line;
    if (open.length > 0 && !scanQuotes(text, true, separator).isSound) yield* several(open.splice(0));
    if (open.length === 0) [size, parts] = [0, 0];
    size += text.length;
    parts +=
      open.length > 0 || text.length > LIMITS.fields ? text.split(separator, LIMITS.fields + 1).length : 0;
    const continues = open.length > 0 || opensQuote(text, dialect);
    const quoting = continues ? scanQuotes(text, open.length > 0, separator) : undefined;
    open.push(line);
    const isOverLimit = size > LIMITS.recordBytes || parts > LIMITS.fields;
    if (isOverLimit && !(quotes === 'auto' && open.every(fits))) {
      const place = { file: input.name, line: open[0].line };
      throw size > LIMITS.recordBytes ? recordTooLarge(place, 'A row') : tooManyFields(place);
    }
    if (quoting?.isOpen && quoting.isSound && !isOverLimit) continue;
    for (const row of several(open)) yield row;
    open = [];
  }
  yield* several(open);
}
