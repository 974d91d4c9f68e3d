import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { listCrawl } from '../src/index.js';
import { base64, documents, docx, file, folder, withNotes, zstd } from './helpers.js';
import { pdf } from './page-files.js';

const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

function record(type, url, block, fields = '') {
  const head = `WARC/1.1\r\nWARC-Type: ${type}\r\nWARC-Target-URI: ${url}\r\n${fields}`;
  return join(head, `Content-Length: ${Buffer.byteLength(block)}\r\n\r\n`, block, '\r\n\r\n');
}

const response = (url, body, fields = ['Content-Type: text/html'], status = '200 OK') =>
  record('response', url, join([`HTTP/1.1 ${status}`, ...fields, '', ''].join('\r\n'), body));

const chunked = (bytes, size = 7) =>
  join(
    ...Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) => {
      const chunk = Buffer.from(bytes).subarray(at * size, (at + 1) * size);
      return join(`${chunk.length.toString(16)};note=1\r\n`, chunk, '\r\n');
    }),
    '0\r\nExpires: never\r\n\r\n',
  );

const read = (records, options) => documents(file('a.warc', join(...records)), options);
const texts = async (records, options) => (await read(records, options)).map(({ text }) => text);

const PAGE = Buffer.from('<p>Le bac part à sept heures.</p>');
const TEXT = 'Le bac part à sept heures.';
const HTML = 'Content-Type: text/html';

test.each([
  ['chunks', chunked(PAGE), ['Transfer-Encoding: chunked']],
  ['gzip', gzipSync(PAGE), ['Content-Encoding: gzip']],
  ['gzip in chunks', chunked(gzipSync(PAGE)), ['content-encoding: X-GZIP', 'Transfer-Encoding: Chunked']],
  ['deflate', deflateSync(PAGE), ['Content-Encoding: deflate']],
  ['deflate without its wrapper', deflateRawSync(PAGE), ['Content-Encoding: deflate']],
  ['Brotli', brotliCompressSync(PAGE), ['Content-Encoding: br']],
  ['zstd', zstd(PAGE), ['Content-Encoding: zstd']],
  ['two codings', brotliCompressSync(gzipSync(PAGE)), ['Content-Encoding: gzip', 'Content-Encoding: br']],
  ['codings that the crawler has undone', PAGE, ['Content-Encoding: br, gzip', 'Transfer-Encoding: chunked']],
])('a body with %s is read', async (_, body, fields) => {
  expect(await texts([response('http://a.test/', body, [HTML, ...fields])])).toEqual([TEXT]);
});

test.each([
  ['its header', Buffer.from('<meta charset=utf-8>\x9cuvre', 'latin1'), '; charset="ISO-8859-1"', 'œuvre'],
  ['its markup', Buffer.from('<meta charset=koi8-r>\xcd\xc9\xd2', 'latin1'), '', 'мир'],
  ['its markup, where the header names nonsense', '<meta charset=utf-8>été', '; charset=none', 'été'],
  ['its byte-order mark', Buffer.from('\ufeffété', 'utf16le'), '; charset=latin1', 'été'],
])('a page is in the encoding of %s', async (_, body, parameter, text) => {
  expect(await texts([response('http://a.test/', body, [HTML + parameter])])).toEqual([text]);
});

test('documents go by their media type or, where that says nothing, by their address', async () => {
  const records = [
    response('<http://a.test/get?id=1>', pdf([[['The ferry', 60, 80]]]), ['Content-Type: application/pdf']),
    response('http://a.test/b.docx?v=2', docx('<w:p><w:r><w:t>Le bac</w:t></w:r></w:p>'), [
      'Content-Type: application/octet-stream',
    ]),
    record('conversion', 'http://a.test/c', 'Die Fähre', 'Content-Type: text/plain\r\n'),
    record('resource', 'http://a.test/d', '<p>El ferri', `${HTML}\r\n`),
  ];
  expect((await read(records)).map(({ id, text }) => [id, text])).toEqual([
    ['http://a.test/get?id=1', 'The ferry'],
    ['http://a.test/b.docx?v=2', 'Le bac'],
    ['http://a.test/c', 'Die Fähre'],
    ['http://a.test/d', 'El ferri'],
  ]);
});

test('every response that gives no document is counted, and none stops the reading', async () => {
  const [options, notes] = withNotes();
  const records = [
    record('request', 'http://a.test/', 'GET / HTTP/1.1\r\n\r\n'),
    record('resource', 'metadata://crawler/log', 'A log', 'Content-Type: text/plain\r\n'),
    response('http://a.test/robots.txt', 'User-agent: *', ['Content-Type: text/plain']),
    response('http://a.test/logo', Buffer.alloc(600_000), ['Content-Type: image/png']),
    response('http://a.test/old', 'Moved', [HTML, 'Location: /'], '301 Moved'),
    response('http://a.test/gone', 'Not found', [HTML], '404 Not Found'),
    response('http://a.test/cut', chunked(PAGE).subarray(0, 25), [HTML, 'Transfer-Encoding: chunked']),
    response('http://a.test/huge', gzipSync(Buffer.alloc(65 << 20)), [HTML, 'Content-Encoding: gzip']),
    response('http://a.test/latin', Buffer.from('\xe9t\xe9', 'latin1')),
    response('http://a.test/empty', '<script>run()</script>'),
    record('revisit', 'http://a.test/again', ''),
    record(
      'response',
      'http://a.test/long',
      `HTTP/1.1 200 OK\n${HTML}\n\nThe st`,
      'WARC-Truncated: length\r\n',
    ),
    response('http://a.test/', PAGE),
    response('http://a.test/', PAGE),
  ];
  expect(await texts(records, options)).toEqual([TEXT]);
  expect(notes.map((note) => note.replace(/ \S+a\.warc:/, ' '))).toEqual([
    'Skipped 2 as not a document of a known format: 3, 4',
    'Skipped 1 as a redirect: 5',
    'Skipped 1 as an HTTP error, or no whole page: 6',
    'Skipped 2 as a damaged response: 7, 8',
    'Skipped 1 as unreadable (The file is not valid UTF-8): 9',
    'Skipped 1 as having no text: 10',
    'Skipped 1 as a revisit, whose content is in another record: 11',
    'Skipped 1 as cut short by the crawler: 12',
    'Skipped 1 as fetched before: 14',
  ]);
});

test('an address that gave two texts is two documents, also across the files of a folder', async () => {
  const crawl = folder({
    'en.warc.gz': gzipSync(response('http://a.test/', 'The ferry')),
    'fr.warc.zst': zstd(response('http://a.test/', 'Le bac')),
  });
  expect((await documents(crawl)).map(({ id, url }) => [id, url])).toEqual([
    ['http://a.test/', 'http://a.test/'],
    ['http://a.test/#2', 'http://a.test/'],
  ]);
  expect(await listCrawl(crawl)).toEqual([`${crawl}/en.warc.gz`, `${crawl}/fr.warc.zst`]);
});

test('WARC files give way to the text that was taken from them', async () => {
  const crawl = folder({
    'a.warc': response('http://a.test/', 'Raw'),
    'en/text': base64('Extracted'),
    'en/url': 'http://a.test/',
  });
  expect((await documents(crawl))[0].text).toBe('Extracted');
  expect((await documents(crawl, { format: 'warc' }))[0].text).toBe('Raw');
});

test('a page has the addresses of its translations, and those that redirect', async () => {
  const head = `<html lang=en><base href="/docs/"><!-- <link hreflang=it href=it> -->
    <link rel=alternate hreflang=x-default href=/><LINK HREFLANG="fr" href="../fr?a=1&amp;b=2#top">
    <a hreflang=es href="old-es">Español</a><a href=next>Next</a>`;
  const link = 'Link: </style.css>; rel=preload, <//de.a.test/>; rel="alternate"; hreflang="de"';
  const moved = (from, to) => response(from, '', [`Location: ${to}`], '302 Found');
  const [{ web }] = await read([
    moved('http://a.test/docs/old-es', '/es'),
    moved('http://a.test/es', 'docs/old-es'),
    moved('http://a.test/start', '/en'),
    response('http://a.test/en', head, [HTML, link]),
  ]);
  expect(web.language).toBe('en');
  expect(web.alternates.toSorted()).toEqual(
    ['/docs/old-es', '/en', '/es', '/fr?a=1&b=2', '/start']
      .map((path) => `http://a.test${path}`)
      .concat('http://de.a.test/'),
  );
});

describe('a damaged archive', () => {
  const pages = ['One', 'Two', 'Three'].map((text) => response(`http://a.test/${text}`, text));

  test('that is cut anywhere inside a record is refused, or gives the pages before the cut', async () => {
    const cuts = fc.integer({ min: 1, max: pages[1].length - 5 });
    const holds = fc.asyncProperty(cuts, async (cut) => {
      const records = [pages[0], pages[1].subarray(0, cut)];
      await expect(read(records)).rejects.toThrow(/a\.warc:2: The file ends in the middle/);
      expect(await texts(records, { onError: 'skip' })).toEqual(['One']);
    });
    await fc.assert(holds, { seed: 1, numRuns: 30 });
  });

  test.each([
    ['stray bytes', Buffer.from(`${'?'.repeat(4093)}\n`)],
    ['a record without a length', Buffer.from('WARC/1.0\r\nWARC-Type: response\r\n\r\nLost\r\n\r\n')],
  ])('goes on after %s, if bad records are skipped', async (_, damage) => {
    const records = [pages[0], damage, pages[2]];
    await expect(read(records)).rejects.toThrow('--on-error skip');
    expect(await texts(records, { onError: 'skip' })).toEqual(['One', 'Three']);
  });

  test('whose crawler was killed in the middle of a gzip member keeps its earlier pages', async () => {
    const many = Array.from({ length: 400 }, (_, at) =>
      response(`http://a.test/${at}`, `${at} `.repeat(900)),
    );
    const path = file('a.warc.gz', join(...many.map((each) => gzipSync(each))).subarray(0, -20));
    await expect(documents(path)).rejects.toThrow('truncated');
    // What had been unpacked ahead of the reading is lost with it.
    expect((await documents(path, { onError: 'skip' })).length).toBeGreaterThan(200);
  });
});
