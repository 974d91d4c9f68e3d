import type { DocumentRecord, Input, Line } from '@isogloss/core';
import { fault } from '../../input/fault.js';
import { fileNameOf } from '../../input/names.js';
import { isLanguage } from '../../languages.js';
import { counted } from '../../printable.js';
import { parseRecord } from '../tables/json-line.js';
import { decodePayload, knownUrl } from './payload.js';

/** What warc2text and bitextor call the file of texts. */
export const TEXT_FILE = /^(text|plain_text|sentences)(\.gz|\.zst)?$/;

/** The files beside it that have an address on each line, bare or as the key `u`. */
export const ADDRESS_FILES = ['url', 'metadata'].flatMap((name) => [`${name}.gz`, `${name}.zst`, name]);

/** The keys of its JSON Lines. */
const KEYS = new Map([
  ['text', 'p'],
  ['url', 'u'],
  ['id', 'u'],
]);

/** `⇥2:8` ends the second of eight paragraphs. */
const PARAGRAPH_MARK = /\t\d+:\d+$/;

interface Page {
  readonly text: string;
  readonly url?: string;
  readonly language?: string;
}

/** Whether JSON Lines are those of warc2text, and the user has named no other keys in them. */
export function isWarc2textJson(input: Input): boolean {
  const first = input.firstLines()[0]?.text ?? '';
  const hasKeys = (...keys: string[]): boolean =>
    keys.every((key) => new RegExp(`[{,]\\s*"${key}"\\s*:`).test(first));
  return (
    (TEXT_FILE.test(fileNameOf(input.name)) ? hasKeys('p') : hasKeys('u', 'p') && !hasKeys('text')) &&
    Object.entries(input.columns ?? {}).every(([field, key]) => KEYS.get(field) === key)
  );
}

/** A page on each line, in base64 or as JSON. One that cannot be read stays, empty, to keep step with other files. */
export async function* warc2textPages(input: Input): AsyncGenerator<DocumentRecord> {
  const addresses = await addressesBeside(input);
  const isNumbered = input.columns?.text !== undefined && input.columns.id === undefined;
  const isJson = input.firstLines()[0]?.text.trimStart().startsWith('{');
  let [lines, pages] = [0, 0];
  for await (const { text: payload, line } of input.lines()) {
    lines = line;
    if (isJson && payload.trim() === '') continue;
    const {
      text,
      url: own,
      language,
    }: Page = isJson
      ? pageOfJson({ text: payload, line }, input)
      : { text: (await decodePayload(payload.trim(), input, line)) ?? '' };
    const url = knownUrl((await addresses?.at(line)) ?? own);
    if (language !== undefined && input.language !== undefined && !isLanguage(language, input.language))
      continue;
    pages++;
    const id = (isNumbered ? undefined : url) ?? String(line);
    yield { line, position: line - 1, id, text: withoutParagraphMarks(text), url, language };
  }
  await addresses?.ensureCount(lines);
  if (lines > 0 && pages === 0) input.note(`No page is in the language "${input.language}".`);
}

function pageOfJson(line: Line, input: Input): Page {
  const record = parseRecord(line, input);
  const [text, url, language] = [record?.p, record?.u, record?.l].map(stringOf);
  if (record !== undefined && text === undefined) input.reject('The record has no text, as "p".', line.line);
  return { text: text ?? '', url, language };
}

function withoutParagraphMarks(text: string): string {
  const lines = text.trimEnd().split('\n');
  return lines.every((line) => PARAGRAPH_MARK.test(line))
    ? lines.map((line) => `${line.replace(PARAGRAPH_MARK, '')}\n`).join('')
    : text;
}

interface Addresses {
  /** To be asked for rising line numbers. */
  at(line: number): Promise<string | undefined>;
  ensureCount(lines: number): Promise<void>;
}

async function addressesBeside(input: Input): Promise<Addresses | undefined> {
  let list: Input | undefined;
  if (TEXT_FILE.test(fileNameOf(input.name)))
    for (const name of ADDRESS_FILES) list ??= await input.beside(name);
  return list && addressesIn(list, input);
}

function addressesIn(list: Input, texts: Input): Addresses {
  const lines = list.lines()[Symbol.asyncIterator]();
  let last: Line = { text: '', line: 0 };
  async function at(line: number): Promise<string | undefined> {
    while (last.line < line) {
      const { done, value } = await lines.next();
      if (done) break;
      last = value;
    }
    if (last.line !== line) return undefined;
    return last.text.startsWith('{') ? stringOf(parseRecord(last, list)?.u) : last.text.trim();
  }
  return {
    at,
    async ensureCount(count) {
      await at(Number.POSITIVE_INFINITY);
      if (last.line === count) return;
      throw fault(
        texts,
        `It has ${counted(count, 'line')}, and ${list.name} has ${counted(last.line, 'line')}.`,
        'Each document needs its address on the line of the same number.',
      );
    },
  };
}

function stringOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}
