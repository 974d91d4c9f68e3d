import type { Input, Line, Place } from '@isogloss/core';
import { LIMITS, nestedTooDeeply, tooManyFields } from '../../limits.js';
import { quoted } from '../../printable.js';

export type JsonObject = Record<string, unknown>;

/** Nothing, if the line is blank or has been rejected. */
export function parseRecord({ text, line }: Line, input: Input): JsonObject | undefined {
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

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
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
