import { execFile, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { demoPairs, jsonLines, rowsOf, scratch } from './harness.js';

const { write, run, output, path, folder } = scratch();
const pairs = demoPairs(0, 12);
const hasWget = process.env.ISOGLOSS_TEST_ALL || spawnSync('wget', ['--version']).status === 0;

const GERMAN = 'Die Fähre verlässt den Hafen jeden Morgen um sieben Uhr und kommt am späten Abend zurück.';
const escaped = (text) => text.replace(/[&<]|[^\0-\xff]/gu, (mark) => `&#${mark.codePointAt(0)};`);
const markup = (text) => text.split('\n').map((line) => `<p>${escaped(line)}</p>`);
const pages = new Map(
  pairs.flatMap(({ source, target }, at) => [
    [`/${at}.html`, markup(source).join('')],
    [`/${100 + ((5 * at) % 12)}.html`, markup(target).join('')],
  ]),
);

/** Sends every page in chunks, some compressed and some in Latin-1, and only after a redirect. */
function serve({ url }, response) {
  const links = [...pages.keys(), '/de.html', '/gone.html'].map((page) => `<a href="/go${page}"></a>`);
  const html = pages.get(url) ?? { '/': links.join(''), '/de.html': GERMAN }[url];
  if (url.startsWith('/go/')) return response.writeHead(301, { Location: url.slice(3) }).end();
  if (html === undefined) return response.writeHead(404).end();
  const [charset, isCompressed] = [url.includes('2') ? 'utf-8' : 'latin1', /[13]\./.test(url)];
  const body = isCompressed ? gzipSync(Buffer.from(html, charset)) : Buffer.from(html, charset);
  response.setHeader('Content-Type', `text/html; charset=${charset}`);
  if (isCompressed) response.setHeader('Content-Encoding', 'gzip');
  response.write(body.subarray(0, 50));
  response.end(body.subarray(50));
}

const sentences = (tsv) =>
  rowsOf(tsv)
    .map(({ source, target }) => `${source}\t${target}`)
    .sort();

describe.runIf(hasWget)('a site that wget has crawled', () => {
  const COMMON = '--langs en,es --segments --threads 1';
  let expected: string[];

  beforeAll(async () => {
    const server = createServer(serve).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const site = `http://127.0.0.1:${server.address().port}/`;
    const words = ['-qr', '--no-proxy', '--delete-after', '--compression=auto', '--warc-file=site', site];
    // Its status tells of the page that is gone.
    await promisify(execFile)('wget', words, { cwd: folder }).catch(({ code }) => expect(code).toBe(8));
    server.close();
    for (const [page, html] of pages) write(`${/\d{3}/.test(page) ? 'es' : 'en'}${page}`, html);
    expected = sentences(output(`align en es ${COMMON}`));
    expect(expected.length).toBeGreaterThan(3 * pairs.length);
  });

  test('gives the pairs of sentences that its folders give', () => {
    const { stdout, stderr } = run(`align site.warc.gz ${COMMON}`);
    expect(sentences(stdout)).toEqual(expected);
    expect(stderr).toMatch(/Set aside 1 document in German.*de\.html/);
    expect(stderr).toMatch(/Skipped 26 as a redirect/);
  });

  test('gives them host by host too, from standard input', () => {
    const found = output(`align - --group-by host ${COMMON}`, readFileSync(path('site.warc.gz')));
    expect(sentences(found)).toEqual(expected);
  });

  test('may be given for each side, which takes only its own language', () => {
    write('copy.warc.gz', readFileSync(path('site.warc.gz')));
    expect(sentences(output(`align site.warc.gz copy.warc.gz ${COMMON}`))).toEqual(expected);
  });
});

test.each(['', ' --group-by host'])(
  'warc2text may pipe its pages in, and bitextor gets their lines%s',
  (more) => {
    const records = pairs.flatMap(({ source, target }, at) => [
      { u: `http://a.test/${at}`, p: GERMAN, l: 'de' },
      { u: `http://a.test/${at}`, p: source, l: 'en' },
      { u: `http://es.a.test/${100 + at}`, p: target, l: 'es' },
    ]);
    const rows = rowsOf(
      output(`align - --langs en,es --format bitextor --threads 1${more}`, jsonLines(records)),
    );
    expect(
      rows.map((row) => [Number(row.idx_translated), Number(row.idx_trg)]).sort(([a], [b]) => a - b),
    ).toEqual(pairs.map((_, at) => [3 * at + 2, 3 * at + 3]));
  },
);
