// Times the web app in Chromium: `node bench/editor.js [SOURCE TARGET]`.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { serveApp } from '../apps/web/dist/index.js';
import { ROOT } from '../tooling/workspace.js';

const ROWS = 50_000;
const KEYS = ['j', 'PageDown', 'n', 'c', 'm', 'Alt+ArrowDown', 'Delete', 'u', '/', 'e'];
const REPEATS = 5;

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

/** Seconds on the clock, and of the processor in all of the browser's processes. */
async function timed(work) {
  const session = await browser.newBrowserCDPSession();
  const used = async () =>
    (await session.send('SystemInfo.getProcessInfo')).processInfo.reduce(
      (sum, { cpuTime }) => sum + cpuTime,
      0,
    );
  const [before, start] = [await used(), performance.now()];
  await work();
  return `${((performance.now() - start) / 1000).toFixed(2)} s\t${((await used()) - before).toFixed(2)} s of CPU`;
}

async function startScreen() {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(120_000);
  await page.goto(server.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  return page;
}

/** From the choice of two files to their sentences on the screen. */
async function timeJob() {
  const page = await startScreen();
  const inApp = await timed(async () => {
    await page.locator('input[multiple]').setInputFiles(files);
    await page.getByRole('button', { name: 'Align' }).click();
    await page.waitForSelector('.row', { state: 'attached' });
  });
  console.log(`app\t${inApp}`);
}

/** A key's time is all that the page's thread does until the result is painted. */
async function timeEditor() {
  const page = await startScreen();
  const path = join(folder, 'large.isogloss');
  writeFileSync(path, JSON.stringify({ type: 'isogloss-project', version: 1, project: largeProject() }));
  const show = (act) => timed(() => act().then(() => page.waitForSelector('.row')));
  console.log(`open the file\t${await show(() => page.locator('input[multiple]').setInputFiles(path))}`);
  await page.waitForSelector('[data-stored=true]');
  console.log(`reload\t${await show(() => page.reload())}`);
  await page.waitForSelector('.sentences[data-checked=true]');
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busy = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
  for (const key of KEYS) {
    const times = [];
    for (let repeat = 0; repeat < (key === '/' ? 1 : REPEATS); repeat++) {
      const before = await busy();
      await page.keyboard.press(key);
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
      times.push(1000 * ((await busy()) - before));
    }
    times.sort((a, b) => a - b);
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
