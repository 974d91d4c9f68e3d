import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadIndex, loadModel, modelFromBytes } from '@isogloss/pipeline';
import { build, context } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { browserTests } from '../../../tooling/vitest/chromium.js';

const example = fileURLToPath(new URL('..', import.meta.url));
const site = mkdtempSync(join(tmpdir(), 'isogloss-'));
const inBrowser = browserTests();

beforeAll(() => {
  execFileSync(process.execPath, [join(example, 'dist/build-site.js'), '--out', site]);
});
afterAll(() => rmSync(site, { recursive: true, force: true }));

test("the browser entry bundles with nothing of Node's", async () => {
  // For the browser, an import of one of Node's modules fails the build, or is stubbed and listed as disabled.
  const { metafile, outputFiles } = await build({
    stdin: { contents: "export * from '@isogloss/pipeline/browser';", resolveDir: example },
    platform: 'browser',
    format: 'esm',
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
  });
  const imports = Object.values(metafile.outputs).flatMap((output) => output.imports);
  expect(imports).toEqual([]);
  expect(
    Object.keys(metafile.inputs).filter((path) => /^\(disabled\)|^node:|packages\/threads\//.test(path)),
  ).toEqual([]);
  expect(outputFiles[0].text.match(/["'`]node:\w+|\bBuffer\.|__dirname/g)).toBeNull();
});

test('the compact model is under 10 MB', () => {
  expect(statSync(join(site, 'model.safetensors')).size).toBeLessThan(10e6);
});

const answered = (page, query) =>
  page.waitForFunction((text) => document.getElementById('results').dataset.query === text, query);

test('a hit needs evidence, and one that rests on spelling is marked', async () => {
  const bytes = Uint8Array.from(readFileSync(join(site, 'model.safetensors')));
  const model = await modelFromBytes(bytes.buffer);
  const index = await loadIndex(join(site, 'index.safetensors'));
  const queries = ['asdfgh qwertiu', 'banana', 'ddocument', 'table'];
  const found = await model.search(queries, index, { top: 2 });
  expect(found.map(({ hits }) => hits.map(({ spellingOnly = false }) => spellingOnly))).toEqual([
    [],
    [],
    [true, true],
    [false, false],
  ]);
});

inBrowser(
  'the page gets over a failed download, keeps its query, and says when nothing matches',
  async (profile) => {
    const server = await context({});
    try {
      const { port } = await server.serve({ host: '127.0.0.1', port: 0, servedir: site });
      const page = await profile.newPage();
      await page.route('**/index.safetensors', (route) => route.abort(), { times: 1 });
      await page.goto(`http://127.0.0.1:${port}/`);
      const gibberish = 'qwzx&# '.repeat(50);
      await page.fill('#query', gibberish);
      await page.click('#retry');
      await answered(page, gibberish);
      expect(await page.textContent('#status')).toMatch(/^None of the \d+ pages matches[\w ,.]*$/);
      await page.fill('#query', 'ddocument');
      await page.reload();
      await answered(page, 'ddocument');
      expect(await page.textContent('li small')).toContain('Similar spelling only');
    } finally {
      await server.dispose();
    }
  },
);

inBrowser('the page finds what Node finds, and says why', async (profile) => {
  const model = await loadModel(join(site, 'model.safetensors'));
  const index = await loadIndex(join(site, 'index.safetensors'));
  const corpus = readFileSync(join(example, '../../apps/cli/data/en-es.jsonl'), 'utf8').trimEnd().split('\n');
  const pages = [2, 302, 902, 1502].map((line) => JSON.parse(corpus[line]));
  const whole = pages.map(({ source }) => source.replaceAll('\n', ' '));
  const queries = ['insert a table', '<b>print</b> labels', 'Größe 表', ...whole];
  const server = await context({});
  try {
    const { port } = await server.serve({ host: '127.0.0.1', port: 0, servedir: site });
    const page = await profile.newPage();
    await page.goto(`http://127.0.0.1:${port}/`);
    for (const { id, hits } of await model.search(queries, index, { top: 5 })) {
      const query = queries[Number(id) - 1];
      await page.fill('#query', query);
      await answered(page, query);
      const shown = await page.$$eval('li', (items) => items.map(({ dataset }) => ({ ...dataset })));
      expect(shown.map((hit) => hit.id)).toEqual(hits.map((hit) => hit.id));
      // An engine without fused multiply-add rounds the last digit otherwise.
      for (const [rank, { score }] of hits.entries()) expect(Number(shown[rank].score)).toBeCloseTo(score, 4);
      if (whole.includes(query)) expect(shown[0].id).toBe(pages[whole.indexOf(query)].id);
      if (query === 'insert a table') expect(await page.textContent('ol')).toContain('table → tabla');
    }
  } finally {
    await server.dispose();
  }
});
