// Times the web app in Chromium: `node bench/editor.js [SOURCE TARGET]`.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { serveApp } from '../apps/web/dist/index.js';
import { ROOT } from '../tooling/workspace.js';

const ROWS = 50_000;
const KEYS = ['j', 'PageDown', 'n', 'c', 'm', 'Alt+ArrowDown', 'Delete', 'u', 'v', '/', 'e'];
const REPEATS = 9;

const files = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'isogloss-bench-'));
const server = await serveApp({ port: 0 });
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
try {
  await (files.length === 2 ? timeJob() : timeEditor());
} finally {
  await Promise.all([browser.close(), server.close()]);
  rmSync(folder, { recursive: true });
}

async function seconds(work) {
  const start = performance.now();
  await work();
  return ((performance.now() - start) / 1000).toFixed(2);
}

async function startScreen() {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(120_000);
  await page.goto(server.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  return page;
}

/** From the choice of two files to their sentences on the screen, beside the command on one thread. */
async function timeJob() {
  const page = await startScreen();
  const inApp = await seconds(async () => {
    await page.locator('input[multiple]').setInputFiles(files);
    await page.getByRole('button', { name: 'Align' }).click();
    await page.waitForSelector('.row', { state: 'attached' });
  });
  const words = [
    'align',
    ...files,
    '--segments',
    '--threads',
    '1',
    '--quiet',
    '-o',
    join(folder, 'memory.tmx'),
  ];
  const byCommand = await seconds(() =>
    spawnSync(process.execPath, [join(ROOT, 'apps/cli/bin/isogloss.js'), ...words], { stdio: 'inherit' }),
  );
  console.log(`app\t${inApp} s\ncommand\t${byCommand} s`);
}

/** A key's time runs until its result is laid out. */
async function timeEditor() {
  const page = await startScreen();
  const path = join(folder, 'large.isogloss');
  writeFileSync(path, JSON.stringify({ type: 'isogloss-project', version: 1, project: largeProject() }));
  const show = (act) => seconds(() => act().then(() => page.waitForSelector('.row')));
  console.log(`open the file\t${await show(() => page.locator('input[multiple]').setInputFiles(path))} s`);
  await page.waitForSelector('[data-stored=true]');
  console.log(`reload\t${await show(() => page.reload())} s`);
  await page.evaluate(() => {
    window.times = [];
    let start = 0;
    const stop = async () => {
      // Preact draws in microtasks, and a change of the scroll position draws again.
      for (let turn = 0; turn < 10; turn++) await undefined;
      document.body.getBoundingClientRect();
      window.times.push(performance.now() - start);
    };
    for (const type of ['keydown', 'input']) {
      addEventListener(
        type,
        () => {
          start = performance.now();
        },
        { capture: true },
      );
      // The page adds its listeners afresh at each drawing, so this one is put after them each time.
      addEventListener(type, () => addEventListener(type, stop, { once: true }), { capture: true });
    }
  });
  for (const key of KEYS) {
    for (let repeat = 0; repeat < (key === '/' ? 1 : REPEATS); repeat++) await page.keyboard.press(key);
    const times = (await page.evaluate(() => window.times.splice(0))).sort((a, b) => a - b);
    console.log(
      `${key}\tmedian ${times[times.length >> 1].toFixed(0)} ms\tlongest ${times.at(-1).toFixed(0)} ms`,
    );
  }
}

function largeProject() {
  const lines = readFileSync(join(ROOT, 'apps/cli/data/en-es.jsonl'), 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))
    .flatMap(({ source, target }) =>
      source.split('\n').map((text, at) => [text, target.split('\n')[at] ?? '']),
    );
  const rows = Array.from({ length: ROWS }, (_, at) => {
    const [source, target] = lines[at % lines.length];
    return { pair: '0:0', source, target, score: at % 50 === 0 ? 0.7 : 0.99 };
  });
  const whole = (side) => [{ id: side, text: rows.map((row) => row[side]).join('\n') }];
  return {
    name: 'large',
    languages: { source: 'en', target: 'es' },
    notes: [],
    documents: { source: whole('source'), target: whole('target') },
    candidates: [[{ source: 0, target: 0, score: 1, evidence: [] }]],
    decisions: {},
    threshold: 0.5,
    sentenceThreshold: 0.5,
    aligned: ['0:0'],
    rows,
  };
}
