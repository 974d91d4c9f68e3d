import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { demoPairs, rowsOf, scratch } from './harness.js';

const { write, read, run, output, path } = scratch();
const pairs = demoPairs(0, 12);

test('two folders become a translation memory that trains a model', () => {
  for (const [at, { source, target }] of pairs.entries()) {
    write(`en/${at}.txt`, source);
    write(`es/${at}.txt`, target);
  }
  write('en/logo.png', 'not text');
  const { stderr } = run('align en es --langs en,es --segments -o memory.tmx --threads 1');
  expect(stderr).toContain('logo.png');
  const known = rowsOf(output('segments en es --langs en,es --threads 1'));
  expect(known.length).toBeGreaterThan(pairs.length);
  expect(read('memory.tmx').match(/<tu>/g).length).toBeGreaterThan(0.8 * known.length);
  output('train memory.tmx --langs en,es -o model.safetensors --threads 1');
  expect(existsSync(path('model.safetensors'))).toBe(true);
});

test('a host whose pages are spread over files is one group', () => {
  const base64 = (text) => Buffer.from(text).toString('base64');
  const page = (language, at, text) =>
    `${language}\ttext/html\tutf-8\thttp://${at % 2 ? 'es' : language}.site${at % 2}.test/${at}\t${base64('<p>')}\t${base64(text)}\n`;
  write(
    'crawl/a.lett',
    pairs.map(({ source }, at) => page('en', at, source)).join('') + page('en', 20, pairs[0].source),
  );
  write('crawl/b.lett', pairs.map(({ target }, at) => page('es', at, target)).join(''));
  output('align crawl crawl --langs en,es --group-by host --duplicates same.tsv -o pairs.tsv --threads 1');
  const rows = rowsOf(read('pairs.tsv'));
  expect(rows.filter((row) => row.source_id.replace('//en', '//es') === row.target_id)).toHaveLength(12);
  expect(rowsOf(read('same.tsv'))).toEqual([
    { side: 'source', id: 'http://en.site0.test/20', original: 'http://en.site0.test/0', similarity: '1' },
  ]);
  expect(existsSync(path('pairs.tsv.isogloss-work'))).toBe(false);
  expect(run('align crawl crawl --langs en,es --group-by file').stderr).toContain(
    'No group has documents in both languages',
  );
});

test.each([
  ['align - - --langs en,es', 'only once'],
  ['align en es --langs en,es -o other.tmx', 'Add --segments'],
  ['align en es --langs en,es --keep-unpaired', '--keep-unpaired is for sentences'],
  ['align en es --langs en,es --lines sentences', '--lines is for sentences'],
  ['segments c.en.gz c.es.gz --langs en,es --format parallel -o ./c.gz', 'c.en.gz would replace'],
  ['align en es --langs en,es -o same.tsv --duplicates same.tsv', 'same.tsv would replace'],
])('%s is refused before any work', (command, message) => {
  const { status, stderr } = run(command);
  expect([status, stderr.includes(message)]).toEqual([2, true]);
});
