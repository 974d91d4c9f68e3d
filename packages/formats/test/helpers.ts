import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { crc32, deflateRawSync } from 'node:zlib';
import { afterAll } from 'vitest';
import { readDocuments, readPairs } from '../src/index.js';

const root = mkdtempSync(join(tmpdir(), 'isogloss-formats-'));
afterAll(() => rmSync(root, { recursive: true, force: true }));

export const enFr = { languages: { source: 'en', target: 'fr' } };

export function folder(files = {}) {
  const path = mkdtempSync(join(root, 'case-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), content);
  }
  return path;
}

export const file = (name, content) => join(folder({ [name]: content }), name);
export const base64 = (text) => Buffer.from(text).toString('base64');
export const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

export async function all(records) {
  const list = [];
  for await (const record of records) list.push(record);
  return list;
}

export const documents = (path, options) => all(readDocuments(path, options));

export async function pairs(path, options) {
  return (await all(readPairs(path, options))).map(({ source, target }) => [source.text, target.text]);
}

export function withNotes(options = {}) {
  const notes = [];
  return [{ ...options, note: (note) => notes.push(note) }, notes];
}

/** A Word file with just its body: a zip archive of one entry. */
export function docx(body, declaredSize) {
  const xml = Buffer.from(`<w:document xmlns:w="w"><w:body>${body}</w:body></w:document>`);
  const [name, data] = [Buffer.from('word/document.xml'), deflateRawSync(xml)];
  const numbers = (sizes, ...values) =>
    Buffer.concat(values.map((value, i) => Buffer.from(Uint32Array.of(value).buffer, 0, Number(sizes[i]))));
  const entry = numbers(
    '222444422',
    20,
    0,
    8,
    0,
    crc32(xml),
    data.length,
    declaredSize ?? xml.length,
    name.length,
    0,
  );
  const local = Buffer.concat([numbers('4', 0x04034b50), entry, name, data]);
  const central = Buffer.concat([numbers('42', 0x02014b50, 20), entry, Buffer.alloc(14), name]);
  return Buffer.concat([
    local,
    central,
    numbers('4422442', 0x06054b50, 0, 1, 1, central.length, local.length, 0),
  ]);
}

/** A zstd frame of one block that is stored as it is. */
export function zstd(content) {
  const bytes = Buffer.from(content);
  const header = Buffer.from('28b52ffd0038000000', 'hex');
  header.writeUIntLE((bytes.length << 3) | 1, 6, 3);
  return Buffer.concat([header, bytes]);
}
