import { createRegistry, type Reader } from '@isogloss/core';
import { hasExtension } from '../../../input/names.js';
import { pageReaders } from '../../pages/index.js';

const OFFICE = 'application/vnd.openxmlformats-officedocument';

const EXTENSIONS = new Map([
  ['text/html', '.html'],
  ['application/xhtml+xml', '.xhtml'],
  ['text/plain', '.txt'],
  ['text/markdown', '.md'],
  ['text/vtt', '.vtt'],
  ['text/rtf', '.rtf'],
  ['application/rtf', '.rtf'],
  ['application/pdf', '.pdf'],
  ['application/x-pdf', '.pdf'],
  ['application/epub+zip', '.epub'],
  ['application/vnd.oasis.opendocument.text', '.odt'],
  ['application/vnd.oasis.opendocument.presentation', '.odp'],
  [`${OFFICE}.wordprocessingml.document`, '.docx'],
  [`${OFFICE}.presentationml.presentation`, '.pptx'],
]);

/** What servers say when they do not know. */
const UNSPECIFIC = /^$|\/(octet-stream|(force-|x-)?download)$/;

/** For text that a crawler has stored, but that no person wrote to be read. */
const FOR_ROBOTS = /\/(robots|ads|app-ads|security)\.txt$/;

let readers: Reader[] | undefined;

/** The reader for what was fetched from an address, if it is a document. */
export function readerFor(contentType: string, url: string): Reader | undefined {
  const [path] = url.split(/[?#]/, 1);
  if (FOR_ROBOTS.test(path)) return undefined;
  const [type] = contentType.toLowerCase().split(/[;,\s]/, 1);
  const name = UNSPECIFIC.test(type) ? path : (EXTENSIONS.get(type) ?? '');
  readers ??= pageReaders.map((plugin) => createRegistry([plugin]).create('reader', plugin.name));
  return readers.find(({ extensions }) => hasExtension(name, extensions));
}

/** The encoding that a header names, if browsers know it. */
export async function charsetOf(contentType: string): Promise<string | undefined> {
  const [, label] = /;\s*charset\s*=\s*["']?([\w.:-]+)/i.exec(contentType) ?? [];
  const { normalizeEncoding } = await import('@exodus/bytes/encoding.js');
  const encoding = label && normalizeEncoding(label);
  return encoding && encoding !== 'replacement' ? encoding : undefined;
}
