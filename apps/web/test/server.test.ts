import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { browserTests } from '../../../tooling/vitest/chromium.js';
import { BIN, scratch } from '../../cli/test/harness.js';
import { SITE_FOLDER } from '../dist/index.js';
import { open, PAGES } from './harness.js';

const { folder, write, run } = scratch();
const inBrowser = browserTests();
write('english/guide.txt', PAGES[2][1]);
write('english/.hidden', 'private');
write('guía.txt', PAGES[3][1]);
write('beside.txt', 'private');

const words = ['open', 'english', 'guía.txt', '--port', '0', '--no-browser'];
const command = spawn(process.execPath, [BIN, ...words], { cwd: folder });
afterAll(() => command.kill());
let url = new URL('about:blank');
beforeAll(async () => {
  url = new URL(String((await once(command.stdout, 'data'))[0]));
});

async function ask(path, headers = {}, method = 'GET') {
  const [response] = await once(
    request({ host: url.hostname, port: url.port, path, headers, method }).end(),
    'response',
  );
  return [response.statusCode, await text(response)];
}

test('the named files go only to a request with the key, and nothing else is served', async () => {
  const key = { authorization: `Bearer ${url.hash.split('=')[1]}` };
  expect(await ask('/files/', key)).toEqual([200, '["english/guide.txt","guía.txt"]']);
  expect(await ask('/files/1', key)).toEqual([200, PAGES[3][1]]);
  const refused = [
    [403, '/files/'],
    [403, '/files/0', { authorization: 'Bearer 0' }],
    [403, '/files/0', { ...key, host: `elsewhere.test:${url.port}` }],
    [405, '/files/0', key, 'OPTIONS'],
    ...['/files/2', '/files/../beside.txt', '/beside.txt', '/../index.js', '/%2e%2e/index.js'].map((path) => [
      404,
      path,
      key,
    ]),
  ];
  for (const [status, ...asked] of refused) expect((await ask(...asked))[0], asked[0]).toBe(status);
});

test('a port that is taken, or a missing file, is an error that says so', () => {
  expect(run(`open --no-browser --port ${url.port}`).stderr).toContain(`Port ${url.port} is in use`);
  expect(run('open --no-browser --port 0 missing.pdf').stderr).toMatch(/^error: .*missing\.pdf/);
});

inBrowser('the first screen is light, and the page starts with the named files', async (profile) => {
  const page = await profile.newPage();
  const names = [];
  page.on('request', (asked) => names.push(new URL(asked.url()).pathname.replace(/\/$/, '/index.html')));
  await page.goto(url.origin);
  await page.waitForSelector('.drop');
  const sizes = names.map((name) => gzipSync(readFileSync(join(SITE_FOLDER, name))).length);
  expect(names).toContain('/app.js');
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(300_000);

  const app = await open(profile, url.href);
  expect(await app.page.getByLabel('The language of guía.txt').inputValue()).toBe('es');
  expect(await app.page.getByLabel('The language of english/guide.txt').inputValue()).toBe('en');
});
