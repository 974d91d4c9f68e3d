import type { Input } from '@isogloss/core';
import { Runs } from '../input/runs.js';
import { quoted } from '../printable.js';

/**
 * Makes a record of each line that is not blank. `parse` returns undefined for a line that is not as `shape`
 * says, and null for one that is to be passed over.
 */
export function parseLines<T extends object>(
  input: Input,
  shape: string,
  parse: (text: string, line: number) => T | undefined | null,
): AsyncIterable<T & { line: number }> {
  return Runs.of(input.lines()).map(({ text, line }) => {
    if (text.trim() === '') return undefined;
    const record = parse(text, line);
    if (record === undefined) input.reject(`The line is not of the form "${shape}": ${quoted(text)}.`, line);
    return record ? Object.assign(record, { line }) : undefined;
  });
}

/** The `count` fields of a line, or nothing if it has another number of them. */
export function fieldsOf(text: string, separator: string | RegExp, count: number): string[] | undefined {
  const fields = text.split(separator, count + 1);
  return fields.length === count ? fields : undefined;
}

/** Only ASCII white space: a word may hold a no-break space. */
export const SPACES = /[ \t]+/;
