import type { Input } from '@isogloss/core';
import { LIMITS, recordTooLarge } from '../../limits.js';

/** A keyword's strings, joined. `start` and `end` lie just inside its outermost quotes, in the entry's `original`. */
export interface Field {
  escaped: string;
  readonly start: number;
  end: number;
}

export interface Entry {
  /** Its lines, with the blank lines and comments above it. */
  original: string;
  line: number;
  /** By keyword: `msgid`, `msgstr[0]` and so on. */
  readonly fields: Map<string, Field>;
  comments: string[];
  isSound: boolean;
}

const STRING_LINE = /^(\s*(msgctxt|msgid|msgid_plural|msgstr(?:\[\d+\])?)?\s*")(.*)"\s*$/s;

const newEntry = (): Entry => ({ original: '', line: 0, fields: new Map(), comments: [], isSound: true });

/** The last one may hold nothing but comments. */
export async function* entriesOf(input: Input): AsyncGenerator<Entry> {
  let entry = newEntry();
  let field: Field | undefined;
  let hasTranslation = false;
  for await (const { text: untrimmed, line } of input.lines()) {
    const text = untrimmed.trim();
    const isObsolete = text.startsWith('#~');
    if (hasTranslation && /^(#|msgctxt|msgid)/.test(text)) {
      yield entry;
      [entry, field, hasTranslation] = [newEntry(), undefined, false];
    }
    const offset = entry.original.length;
    entry.original += `${untrimmed}\n`;
    if (entry.original.length > LIMITS.unitBytes)
      throw recordTooLarge({ file: input.name, line: entry.line || line }, 'An entry', LIMITS.unitBytes);
    // An obsolete entry is all comments, and takes the flags above it along.
    hasTranslation ||= isObsolete || text.startsWith('msgstr');
    if (text.startsWith('#')) entry.comments.push(text);
    if (text === '' || text.startsWith('#')) continue;
    entry.line ||= line;
    const [, opening, keyword, content] = STRING_LINE.exec(untrimmed) ?? [];
    if (keyword !== undefined) {
      field = { escaped: '', start: offset + opening.length, end: 0 };
      entry.fields.set(keyword, field);
    }
    if (field === undefined || content === undefined || content.replace(/\\./gs, '').endsWith('\\')) {
      entry.isSound = false;
      continue;
    }
    field.escaped += content;
    field.end = offset + opening.length + content.length;
  }
  yield entry;
}

const CONTROLS = new Map(Object.entries({ a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }));

/** As in C. Octal and hexadecimal escapes are bytes, so those that stand together are decoded together. */
export function unescaped(text: string, encoding = 'utf-8'): string {
  return text.replace(/(?:\\(?:[0-7]{1,3}|x[\da-fA-F]{1,2}))+|\\(.)/gs, (run, letter?: string) => {
    if (letter !== undefined) return CONTROLS.get(letter) ?? letter;
    const bytes = Uint8Array.from(run.slice(1).split('\\'), (byte) =>
      byte.startsWith('x') ? Number.parseInt(byte.slice(1), 16) : Number.parseInt(byte, 8),
    );
    return new TextDecoder(encoding).decode(bytes);
  });
}
