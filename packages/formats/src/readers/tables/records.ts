import type { Input, MemoryPart, Reader } from '@isogloss/core';
import { Cells, turnedRound } from '../../memories/columns.js';
import { loadInlineReader } from '../../memories/inline.js';
import { directionOf } from '../../memories/varieties.js';
import { counted, quoted } from '../../printable.js';
import { textOf } from '../../writers/cells.js';
import { parseNumber } from '../numbers.js';
import {
  DICTIONARY_FIELDS,
  DOCUMENT_FIELDS,
  type Fields,
  LINK_FIELDS,
  MEMORY_FIELDS,
  PAIR_FIELDS,
} from './fields.js';

/** A row or a JSON record, by field. The required fields are there. */
export interface Row {
  readonly line: number;
  readonly values: Readonly<Record<string, string | undefined>>;
  /** Every cell, under its field or else its own name, if the fields ask for them. */
  readonly all?: readonly (readonly [column: string, value: string | number | undefined])[];
}

export type RowSource = (input: Input, fields: Fields) => AsyncIterable<Row>;

/** What a spreadsheet or a data frame writes for "no value". */
const NO_NUMBER = /^(|-|n\/?a|null|none)$/i;

/** All that can be read from named fields, whether they are columns or keys. */
export function recordReaders(
  rowsOf: RowSource,
): Required<Pick<Reader, 'documents' | 'pairs' | 'memory' | 'dictionary' | 'links'>> {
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
    memory: (input) => memoryOf(rowsOf(input, MEMORY_FIELDS), input),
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

async function* memoryOf(rows: AsyncIterable<Row>, input: Input): AsyncGenerator<MemoryPart> {
  const inlineOf = await loadInlineReader();
  let edited = 0;
  yield { edge: 'start' };
  for await (const { line, all = [] } of rows) {
    const found = new Cells();
    const blanks = all.map(([column, value]) => [
      found.add(column, value === '' ? undefined : value),
      undefined,
    ]);
    const cells: Record<string, string | number | undefined> = {
      ...Object.fromEntries(blanks),
      ...found.toRow(),
    };
    for (const [column, value] of all) {
      if (!value || !column.endsWith('.markup')) continue;
      if (inlineOf(cells, column.slice(0, -'.markup'.length)).some((node) => typeof node !== 'string'))
        continue;
      cells[column] = undefined;
      edited++;
    }
    const stated = { source: textOf(cells, 'source.lang'), target: textOf(cells, 'target.lang') };
    const isReversed = directionOf(stated, input.languages) === 'reversed';
    yield { unit: { line, cells: isReversed ? turnedRound(cells) : cells } };
  }
  if (edited > 0)
    input.note(`Dropped the inline tags of ${counted(edited, 'text')}, edited since the markup was written.`);
}

/** The columns of a table as a memory has them: a field's name, where a column is one. */
export function columnsOfMemory(names: readonly string[], positions: ReadonlyMap<string, number>): string[] {
  const fieldAt = new Map(Array.from(positions, ([field, at]) => [at, field]));
  return names.map((name, at) => {
    const own = name.trim() || `column ${at + 1}`;
    return fieldAt.get(at) ?? (positions.has(own) ? `prop:x-${own}` : own);
  });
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
