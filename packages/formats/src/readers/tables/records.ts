import type { Input, Reader } from '@isogloss/core';
import { quoted } from '../../printable.js';
import { parseNumber } from '../numbers.js';
import { DICTIONARY_FIELDS, DOCUMENT_FIELDS, type Fields, LINK_FIELDS, PAIR_FIELDS } from './fields.js';

/** A row or a JSON record, by field. The required fields are there. */
export interface Row {
  readonly line: number;
  readonly values: Readonly<Record<string, string | undefined>>;
}

export type RowSource = (input: Input, fields: Fields) => AsyncIterable<Row>;

/** What a spreadsheet or a data frame writes for "no value". */
const NO_NUMBER = /^(|-|n\/?a|null|none)$/i;

/** All that can be read from named fields, whether they are columns or keys. */
export function recordReaders(
  rowsOf: RowSource,
): Pick<Reader, 'documents' | 'pairs' | 'dictionary' | 'links'> {
  return {
    async *documents(input) {
      for await (const { line, values } of rowsOf(input, DOCUMENT_FIELDS)) {
        const { id, text = '', url, group } = values;
        yield { line, id: id || undefined, text, url: url || undefined, group: group || undefined };
      }
    },
    async *pairs(input) {
      for await (const { line, values } of rowsOf(input, PAIR_FIELDS)) {
        const { id, source = '', target = '', label } = values;
        yield { line, id: id || undefined, source, target, label: label || undefined };
      }
    },
    async *dictionary(input) {
      for await (const row of rowsOf(input, DICTIONARY_FIELDS)) {
        const numbers = numbersOf(row, ['target_given_source', 'source_given_target'], input);
        if (numbers === undefined) continue;
        const { source = '', target = '' } = row.values;
        yield {
          line: row.line,
          source,
          target,
          targetGivenSource: numbers[0],
          sourceGivenTarget: numbers[1],
        };
      }
    },
    async *links(input) {
      for await (const row of rowsOf(input, LINK_FIELDS)) {
        const numbers = numbersOf(row, ['score'], input);
        if (numbers === undefined) continue;
        const { source_id: source = '', target_id: target = '', decision } = row.values;
        yield { line: row.line, source, target, score: numbers[0], decision: decision || undefined };
      }
    },
  };
}

/** Nothing, if the row has been rejected. */
function numbersOf(
  { line, values }: Row,
  fields: readonly string[],
  input: Input,
): (number | undefined)[] | undefined {
  const cells = fields.map((field) => values[field] ?? '');
  const numbers = cells.map(parseNumber);
  const bad = cells.find((cell, index) => numbers[index] === undefined && !NO_NUMBER.test(cell.trim()));
  if (bad === undefined) return numbers;
  input.reject(
    `${quoted(bad)} is not a number, or could be read as two.`,
    line,
    'Write it as in 0.25 or 1250.',
  );
  return undefined;
}
