import { definePlugin, type Input, type Line, type Reader } from '@isogloss/core';
import { fault } from '../../input/fault.js';
import { Runs } from '../../input/runs.js';
import { quoted } from '../../printable.js';
import { isWarc2textJson, warc2textPages } from '../crawls/warc2text.js';
import { columnsRemedy, type Fields, type Located, locateFields } from './fields.js';
import { isObject, type JsonObject, parseRecord } from './json-line.js';
import { columnsOfMemory, type Row, recordReaders } from './records.js';

/** A record with named values. `text` is the JSON that it came from, if any. */
export interface ObjectLine extends Line {
  readonly object: JsonObject;
}

const LAYOUTS_KEPT = 64;

const byKeys = recordReaders((input, fields) => rowsOfObjects(objectsOfJson(input), input, fields));

export const jsonlReader = definePlugin('reader', {
  name: 'jsonl',
  description: 'JSON Lines: an object on each line',
  create: (): Reader => ({
    extensions: ['.jsonl', '.ndjson', '.json'],
    recognizes: ([first]) => /^\s*(\[\s*)?\{\s*"[^"]*"\s*:/.test(first),
    ...byKeys,
    documents: (input) => (isWarc2textJson(input) ? warc2textPages(input) : byKeys.documents(input)),
  }),
});

function objectsOfJson(input: Input): AsyncIterable<ObjectLine> {
  if (/^\s*(\[\s*(\{|$)|\{\s*$)/.test(input.firstLines()[0]?.text ?? '')) {
    throw fault(
      input,
      'This is one JSON document, and JSON Lines has an object on each line.',
      "Convert an array with: jq -c '.[]'",
    );
  }
  return Runs.of(input.lines()).map((line) => {
    const object = parseRecord(line, input);
    return object && { ...line, object };
  });
}

export async function* rowsOfObjects(
  lines: AsyncIterable<ObjectLine>,
  input: Input,
  fields: Fields,
): AsyncGenerator<Row> {
  const layouts = new Map<string, Located>();
  for await (const line of lines) {
    const record = flattened(line.object);
    const keys = Object.keys(record);
    const signature = JSON.stringify(keys);
    const located = layouts.get(signature) ?? locateFields(keys, fields, input);
    if (layouts.size < LAYOUTS_KEPT) layouts.set(signature, located);
    if (located.problem !== undefined) {
      input.reject(located.problem, line.line, columnsRemedy(fields));
      continue;
    }
    const values: Record<string, string | undefined> = {};
    let bad: string | undefined;
    for (const [field, at] of located.positions) {
      const value = record[keys[at]];
      values[field] = asText(value, line.text);
      if (values[field] === undefined && (value !== null || fields.required.includes(field)))
        bad ??= keys[at];
    }
    const all = fields.keepsAll
      ? columnsOfMemory(keys, located.positions).map(
          (column, at) =>
            [column, located.positions.has(column) ? values[column] : asCell(record[keys[at]])] as const,
        )
      : undefined;
    if (bad === undefined) yield { line: line.line, values, all };
    else input.reject(`The value of ${quoted(bad)} is neither a string nor a number.`, line.line);
  }
}

/** Hugging Face's translation sets keep their languages one level down. */
function flattened(record: JsonObject): JsonObject {
  if (!isObject(record.translation)) return record;
  const { translation, ...rest } = record;
  return { ...translation, ...rest };
}

function asCell(value: unknown): string | number | undefined {
  if (typeof value === 'string' || (typeof value === 'number' && Number.isFinite(value))) return value;
  if (value === null || value === undefined) return undefined;
  return typeof value === 'bigint'
    ? String(value)
    : JSON.stringify(value, (_, inner) => (typeof inner === 'bigint' ? Number(inner) : inner));
}

function asText(value: unknown, line: string): string | undefined {
  if (typeof value === 'string' || typeof value === 'bigint') return String(value);
  if (typeof value !== 'number' && typeof value !== 'boolean') return undefined;
  if (!Number.isInteger(value) || Number.isSafeInteger(value)) return String(value);
  // A long numeric id has lost its last digits in parsing, but the line still has them.
  const digits = Array.from(line.matchAll(/"\s*:\s*(-?\d{16,})\s*[,}]/g), (match) => match[1]);
  const same = new Set(digits.filter((candidate) => Number(candidate) === value));
  return same.size > 1 ? undefined : ([...same][0] ?? String(value));
}
