import {
  type DocumentRecord,
  definePlugin,
  type Input,
  isIsoglossError,
  type MarkedText,
  type Reader,
} from '@isogloss/core';
import { createInput, inMemory } from '../../../input/create.js';
import { ensureText } from '../../../input/not-text.js';
import { Tally } from '../../../input/tally.js';
import { decoderFor, givenEncoding } from '../../../input/text.js';
import { LIMITS } from '../../../limits.js';
import { statedEncoding } from '../../xml/units.js';
import { decodeBody } from './body.js';
import { declarationsOf, resolved } from './declarations.js';
import { type Header, MOST_HEADER_BYTES, parseHeader } from './header.js';
import { charsetOf, readerFor } from './media-types.js';
import { mapRecords, type WarcRecord } from './records.js';
import { Redirects } from './redirects.js';

export const WARC_EXTENSIONS = ['.warc', '.wet'];

export const warcReader = definePlugin('reader', {
  name: 'warc',
  description:
    'A web archive as a crawler wrote it: its pages, PDFs and office files, in all their languages',
  create: (): Reader => ({
    extensions: WARC_EXTENSIONS,
    recognizes: ([first]) => /^WARC\/\d\.\d+$/.test(first),
    documents(input) {
      if (!input.firstLines()[0]?.text.startsWith('WARC/')) ensureText(input);
      const redirects = new Redirects();
      return mapRecords(input, (record) => documentIn(record, input, redirects));
    },
  }),
});

/** A broken page is the web's fault and not the file's, so it is counted and stops nothing. */
async function documentIn(
  record: WarcRecord,
  input: Input,
  redirects: Redirects,
): Promise<DocumentRecord | undefined> {
  const { number: line, fields } = record;
  const leaveOut = (reason: string): undefined => void input.leaveOut(reason, line);
  const type = fields.get('warc-type') ?? '';
  // The grammar of WARC 1.0 has angle brackets here by mistake, and wget follows it.
  const url = fields.get('warc-target-uri')?.replace(/^<(.*)>$/, '$1') ?? '';
  // Crawlers also keep their logs and their DNS answers, under other schemes.
  if (!/^(https?|ftp|file):/i.test(url)) return undefined;
  if (type === 'revisit') return leaveOut('a revisit, whose content is in another record');
  if (!['response', 'resource', 'conversion'].includes(type)) return undefined;

  const header = await payloadHeaderOf(record);
  const status = Number(/^HTTP\/\S+ +(\d{3})/.exec(header?.firstLine ?? '')?.[1]);
  if (header === undefined || Number.isNaN(status)) return leaveOut('a damaged response');
  const location = resolved(header.fields.get('location'), url);
  if (status >= 300 && status < 400 && location !== undefined) {
    redirects.add(resolved(url, url) ?? url, location);
    return leaveOut('a redirect');
  }
  if (status !== 200 && status !== 203) return leaveOut('an HTTP error, or no whole page');
  const contentType = header.fields.get('content-type') ?? '';
  const reader = readerFor(contentType, url);
  if (reader === undefined) return leaveOut('not a document of a known format');
  if (fields.has('warc-truncated') || fields.has('warc-segment-number'))
    return leaveOut('cut short by the crawler');
  if (record.length > LIMITS.recordBytes) return leaveOut('larger than the limit for a document');

  const sent = (await record.read(record.length)).subarray(header.length);
  const body = await decodeBody(sent, header.fields).catch(() => undefined);
  if (body === undefined) return leaveOut('a damaged response');
  const encoding = await givenEncoding(body, input.encoding ?? (await charsetOf(contentType)));
  const content = await contentOf(reader, url, body, encoding, input);
  if (typeof content === 'string') return leaveOut(`unreadable (${content})`);
  if (content.text.trim() === '') return leaveOut('having no text');
  const html = reader.extensions.includes('.html') ? await markupOf(body, encoding) : '';
  const { alternates, language } = await declarationsOf(url, html, header.fields);
  return { line, id: url, url, ...content, web: { alternates: redirects.withAliases(alternates), language } };
}

/** A block that is not an HTTP response is all payload, and the record's own fields describe it. */
async function payloadHeaderOf({ fields, read }: WarcRecord): Promise<Header | undefined> {
  const start = await read(MOST_HEADER_BYTES);
  return fields.get('warc-type') === 'response' && start.toString('latin1', 0, 5) === 'HTTP/'
    ? parseHeader(start)
    : { firstLine: 'HTTP/1.1 200', fields, length: 0 };
}

/** The text, or the first sentence of why there is none. */
async function contentOf(
  reader: Reader,
  url: string,
  body: Uint8Array,
  encoding: string | undefined,
  archive: Input,
): Promise<MarkedText | string> {
  const page = await createInput(inMemory(url, body), { encoding, note: archive.note }, new Tally({}));
  try {
    return (await reader.extractMarked?.(page)) ?? { text: (await reader.extract?.(page)) ?? '', marks: [] };
  } catch (error) {
    return isIsoglossError(error)
      ? error.message.replace(`${url}: `, '').split(/\.(?: |$)/, 1)[0]
      : 'Damaged';
  }
}

async function markupOf(body: Uint8Array, encoding: string | undefined): Promise<string> {
  return (await decoderFor(encoding ?? (await statedEncoding(body)), false)).decode(body);
}
