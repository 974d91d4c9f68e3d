import { promisify } from 'node:util';
import { definePlugin, type Input, isIsoglossError, type Reader } from '@isogloss/core';
import type { Entry, Options, ZipFile } from 'yauzl';
import { gather } from '../../input/bytes.js';
import { fault } from '../../input/fault.js';
import { decode } from '../../input/text.js';
import { LIMITS, recordTooLarge } from '../../limits.js';
import { type Element, readUnits, textOf } from '../xml/units.js';
import { wholeFileReader, withinLimit } from './whole-file.js';

/** In reading order. Headers and footers are the same on every page, and are left out. */
const PARTS = [/^word\/document\d*\.xml$/, /^word\/footnotes\.xml$/, /^word\/endnotes\.xml$/];

const PARAGRAPHS = { roots: ['document', 'footnotes', 'endnotes'], units: ['p'] };

const CHARACTERS = new Map([
  ['tab', '\t'],
  ['br', '\u2028'],
  ['cr', '\u2028'],
  ['noBreakHyphen', '-'],
]);

/** Properties, tracked deletions, readings above kanji, and the second copy of each text box. */
const NOT_TEXT = new Set(['pPr', 'del', 'moveFrom', 'rt', 'Fallback']);

export const docxReader = definePlugin('reader', {
  name: 'docx',
  description: 'A Word file as one document, with a line for each paragraph',
  create: (): Reader =>
    wholeFileReader(['.docx'], async (input) => {
      const lines: string[] = [];
      for await (const paragraph of withinLimit(paragraphsOf(input), input)) {
        for (const line of paragraph.split('\n')) if (line.trim() !== '') lines.push(line.trim());
      }
      return lines.join('\n');
    }),
});

/** The XML is streamed out of the archive, so that a small file cannot fill the memory by expanding. */
async function* paragraphsOf(input: Input): AsyncGenerator<string> {
  const place = { file: input.name };
  const { fromBuffer } = await import('yauzl');
  const bytes = await gather(input.bytes(), place, LIMITS.archiveBytes);
  try {
    const archive = await promisify<Buffer, Options, ZipFile>(fromBuffer)(bytes, { lazyEntries: true });
    const parts = await partsOf(archive);
    if (parts.length === 0) throw new RangeError('no document');
    // The archive's reader holds each part to the size that it declares.
    if (parts.reduce((size, part) => size + part.uncompressedSize, 0) > LIMITS.archiveBytes) {
      throw recordTooLarge(place, 'The XML inside', LIMITS.archiveBytes);
    }
    for (const part of parts) {
      const stream = await promisify<Entry, AsyncIterable<Buffer>>(archive.openReadStream.bind(archive))(
        part,
      );
      for await (const { element } of readUnits(input, decode(stream, 'utf-8', input.name), PARAGRAPHS)) {
        yield runsOf(element);
      }
    }
  } catch (error) {
    if (isIsoglossError(error)) throw error;
    throw fault(
      input,
      'This is not a .docx file, or it is damaged or has a password.',
      'Save it again from Word.',
    );
  }
}

function partsOf(archive: ZipFile): Promise<Entry[]> {
  const parts: (Entry | undefined)[] = [];
  return new Promise((resolve, reject) => {
    archive.on('error', reject);
    archive.on('end', () => resolve(parts.filter((part) => part !== undefined)));
    archive.on('entry', (entry: Entry) => {
      const order = PARTS.findIndex((pattern) => pattern.test(entry.fileName));
      if (order >= 0) parts[order] ??= entry;
      archive.readEntry();
    });
    archive.readEntry();
  });
}

/** Only `t` holds text: what lies elsewhere is a field's code or a drawing's position. */
function runsOf(element: Element): string {
  if (NOT_TEXT.has(element.name)) return '';
  if (element.name === 't') return textOf(element, () => '');
  const inner = element.children.map((child) => (typeof child === 'string' ? '' : runsOf(child))).join('');
  return CHARACTERS.get(element.name) ?? (element.name === 'p' ? `\n${inner}\n` : inner);
}
