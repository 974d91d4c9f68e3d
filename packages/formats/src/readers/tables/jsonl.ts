import { definePlugin, type Input, type Line, type Place, type Reader } from '@isogloss/core';
import { fault } from '../../input/fault.js';
import { Runs } from '../../input/runs.js';
import { LIMITS, nestedTooDeeply, tooManyFields } from '../../limits.js';
import { quoted } from '../../printable.js';
import { columnsRemedy, type Fields, type Located, locateFields } from './fields.js';
import { columnsOfMemory, type Row, recordReaders } from './records.js';

type JsonObject = Record<string, unknown>;

/** A record with named values. `text` is the JSON that it came from, if any. */
export interface ObjectLine extends Line {
  readonly object: JsonObject;
}

const LAYOUTS_KEPT = 64;

export const jsonlReader = definePlugin('reader', {
  name: 'jsonl',
  description: 'JSON Lines: an object on each line',
  create: (): Reader => ({
    extensions: ['.jsonl', '.ndjson', '.json'],
    recognizes: ([first]) => /^\s*(\[\s*)?\{\s*"[^"]*"\s*:/.test(first),
    ...recordReaders((input, fields) => rowsOfObjects(objectsOfJson(input), input, fields)),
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

function parseRecord({ text, line }: Line, input: Input): JsonObject | undefined {
  if (text.trim() === '') return undefined;
  if (text.length > LIMITS.nesting) ensureWithinLimits(text, { file: input.name, line });
  let record: unknown;
  try {
    record = JSON.parse(text);
  } catch {
    // The parser's own message quotes the line, control characters and all.
  }
  if (!isObject(record)) {
    input.reject(`The line is not a valid JSON object: ${quoted(text)}.`, line);
    return undefined;
  }
  return record;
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

function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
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

/** Before parsing, since a line of brackets takes far more memory as a value than as text. */
function ensureWithinLimits(text: string, place: Place): void {
  let [depth, values] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = endOfString(text, at);
    else if (character === ']' || character === '}') depth--;
    else if (character === '[' || character === '{' || character === ',') {
      if (character !== ',' && ++depth > LIMITS.nesting) throw nestedTooDeeply(place);
      if (++values > LIMITS.fields) throw tooManyFields(place);
    }
  }
}

function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}
