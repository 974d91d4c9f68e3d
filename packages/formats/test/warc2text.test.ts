import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { base64, documents, file, folder, zstd } from './helpers.js';

const PAGES = [
  { url: 'http://a.test/1', text: 'The ferry\nIt leaves at\t7:30\n' },
  { url: 'http://a.test/2', text: 'The bus\n' },
];
const lines = (make) => PAGES.map((page) => `${make(page)}\n`).join('');
const marked = (text) => text.replace(/\n/g, (_, at) => `\t${at}:9\n`);
const TEXTS = lines(({ text }) => base64(text));
const URLS = lines(({ url }) => url);

test.each([
  ['paragraph marks', { 'text.gz': gzipSync(lines(({ text }) => base64(marked(text)))), url: URLS }],
  ['JSON Lines', { 'text.gz': gzipSync(lines(({ text }) => JSON.stringify({ p: text }))), url: URLS }],
  ['JSON Lines and marks', { text: lines(({ text }) => JSON.stringify({ p: marked(text) })), url: URLS }],
  [
    'metadata',
    { text: TEXTS, 'metadata.gz': gzipSync(lines(({ url }) => JSON.stringify({ o: 0, u: url }))) },
  ],
  ['zstd', { 'text.zst': zstd(TEXTS), 'url.zst': zstd(URLS), 'mime.zst': zstd('') }],
])('output with %s gives the plain pages, as a folder and as a file', async (_, files) => {
  const crawl = folder(Object.fromEntries(Object.entries(files).map(([name, each]) => [`en/${name}`, each])));
  for (const path of [crawl, `${crawl}/en/${Object.keys(files)[0]}`])
    expect(await documents(path, { language: 'en' })).toMatchObject(
      PAGES.map((page) => ({ ...page, id: page.url })),
    );
});

test('its standard output states the language of each page', async () => {
  const records = [
    { u: 'http://a.test/', p: 'Le bac', l: 'fra_Latn' },
    { u: 'http://a.test/', p: 'The ferry', l: 'eng_Latn' },
  ];
  const path = file('crawl.jsonl', records.map((record) => JSON.stringify(record)).join('\n'));
  expect(await documents(path, { language: 'en', provenance: true })).toEqual([
    { id: 'http://a.test/', url: 'http://a.test/', text: 'The ferry', language: 'eng_Latn', position: 1 },
  ]);
});

test('positions are line numbers, whatever is skipped, and run on from file to file', async () => {
  const crawl = folder({
    'en/0/text': [base64('a'), '%', base64('b'), base64('c')].join('\n'),
    'en/0/url': 'u1\nu2\nu1\nu4',
    'en/1/text': base64('d'),
    'en/1/url': 'u5',
  });
  const found = await documents(crawl, { provenance: true, onError: 'skip' });
  expect(found.map(({ id, position }) => `${id} ${position}`)).toEqual(['u1 0', 'u2 1', 'u4 3', 'u5 4']);
});

test('zstd is read in several frames, and refused where it is cut short or has a dictionary', async () => {
  const frames = Buffer.concat([zstd('The ferry\nThe '), zstd('bus\n')]);
  expect((await documents(file('a.txt.zst', frames))).map(({ text }) => text)).toEqual([
    'The ferry',
    'The bus',
  ]);
  await expect(documents(file('a.zst', frames.subarray(0, -2)))).rejects.toThrow('zstd data is truncated');
  const dictionary = Buffer.concat([Buffer.from('5d2a4d1800000000', 'hex'), frames]);
  await expect(documents(file('a.warc.zst', dictionary))).rejects.toThrow('dictionary');
});
