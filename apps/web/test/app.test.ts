import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { browserTests, programOnPath } from '../../../tooling/vitest/chromium.js';
import { scratch } from '../../cli/test/harness.js';
import { serveApp } from '../dist/index.js';
import { dropInPage, MARKUP, open, PAGES, unitsIn } from './harness.js';

const { path, write, output, read, folder } = scratch();
const inBrowser = browserTests();
const server = await serveApp({ port: 0 });
afterAll(() => server.close());

/** The units that the command writes. */
let expected = [];
beforeAll(async () => {
  for (const [name, text] of PAGES) write(`${name.slice(0, 2)}/${name}`, text);
  output('align en es --langs en,es --threads 1 --segments -o command.tmx --report align.html');
  expected = await unitsIn(path('command.tmx'));
  expect(expected.length).toBeGreaterThan(20);
});

inBrowser('dropped files give the units of the command, and edits change just their own', async (profile) => {
  const { page, faults, drop, click, press, save } = await open(profile, server.url);
  await drop([...PAGES, ['old.doc', 'x']]);
  expect(await page.getByRole('region', { name: 'Could not be read' }).textContent()).toContain(
    'save it as .docx',
  );
  await click('Align');
  expect(await unitsIn(await save())).toEqual(expected);
  expect(await page.textContent('.exported')).toBe('All exported');

  await click('Sentences');
  await page.getByRole('searchbox').fill('ONERROR');
  expect(await page.getByRole('gridcell').first().textContent()).toContain(MARKUP);
  await press('Escape Home Enter');
  await page.keyboard.type(' <b>!');
  await press('Enter j Shift+M j Delete Delete Control+z');
  expect(await page.textContent('.exported')).toBe('3 changes not exported');
  await page.waitForSelector('[data-stored=true]');
  await page.reload();
  const [first, second, third, , ...rest] = expected;
  const merged = [0, 1].map((side) => `${second[side]} ${third[side]}`);
  expect(await unitsIn(await save())).toEqual([[`${first[0]} <b>!`, first[1]], merged, ...rest]);

  // Splitting both sides at the cursor gives the two rows back.
  await click('Sentences');
  await press('Home j');
  for (const [side, key] of ['ArrowLeft', 'ArrowRight'].entries()) {
    await press(`${key} Enter`);
    await page
      .getByRole('textbox')
      .evaluate((field, at) => field.setSelectionRange(at, at), second[side].length);
    await press('Control+Enter');
  }
  expect(await unitsIn(await save())).toEqual([[`${first[0]} <b>!`, first[1]], second, third, ...rest]);
  await press('u u u u u');
  expect(await unitsIn(await save())).toEqual(expected);
  expect([await page.locator('img').count(), faults]).toEqual([0, []]);
});

inBrowser(
  'once loaded it works with no server, a job can be cancelled, and a language corrected',
  async (profile) => {
    const own = await serveApp({ port: 0 });
    const { page, click, press } = await open(profile, own.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
    await own.close();
    await page.reload();
    await click('Try an example');
    await page.getByLabel('The language of english/auto_off.txt').selectOption('es');
    await page.getByRole('heading', { name: 'English 29 files' }).waitFor();
    await click('Align');
    await press('Escape');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await click('Align');
    await click('Sentences');
    await expect.poll(() => page.getByRole('row').count(), { timeout: 30_000 }).toBeGreaterThan(5);
  },
);

inBrowser(
  'a memory is checked, keeps its properties, and goes out and in again in each format',
  async (profile) => {
    const unit =
      '<tu tuid="torque"><prop type="x-client">Acme</prop><tuv xml:lang="en"><seg>Tighten the four screws to 25 Nm.</seg></tuv><tuv xml:lang="es"><seg>Apriete los cuatro tornillos a 52 Nm.</seg></tuv></tu>';
    const { page, faults, drop, click, press, save } = await open(profile, server.url);
    await drop([['old.tmx', read('command.tmx').replace('<body>', `<body>${unit}`)]]);
    await click('Check and edit');
    await page.getByRole('row', { name: /25 Nm.*Left out.*numbers differ/ }).waitFor();
    await press('ArrowRight Enter');
    await page.getByRole('textbox').fill('Apriete los cuatro tornillos a 25 Nm.');
    await press('Enter');
    const saved = await save();
    expect(readFileSync(saved, 'utf8')).toMatch(/tuid="torque".*?Acme.*?tornillos a 25 Nm/s);
    const units = await unitsIn(saved);
    const files = [];
    for (const format of ['xlsx', 'xliff', 'csv']) {
      const file = await save(format.toUpperCase());
      expect(await unitsIn(file, format)).toEqual(units);
      files.push([`again.${format}`, [...readFileSync(file)]]);
    }
    await click('Projects');
    await drop(files);
    await page.getByRole('heading', { name: 'Memories 3 files' }).waitFor();
    expect(await page.getByText(`${units.length} units · English · Spanish`).count()).toBe(3);
    expect(faults).toEqual([]);
  },
);

inBrowser('a project of format version 1 opens whole', async (profile) => {
  const fixture = readFileSync(new URL('fixtures/version-1.isogloss', import.meta.url), 'utf8');
  const { drop, save, saveProject } = await open(profile, server.url);
  await drop([['work.isogloss', fixture]]);
  expect(await unitsIn(await save())).toEqual([
    ['Open the lid.', 'Abra la tapa.'],
    ['Add 2 cups of water.', 'Añada 2 tazas de agua.'],
    ['Never touch the blade.', 'No toque nunca la cuchilla.'],
    ['Cancel', 'Cancelar'],
  ]);
  expect(JSON.parse(await saveProject()).project).toMatchObject(JSON.parse(fixture).project);
});

inBrowser('the page of align --segments mends, realigns and writes by itself', async (profile) => {
  const { page, faults, click, press, save } = await open(profile, pathToFileURL(path('align.html')).href);
  expect(await unitsIn(await save())).toEqual(expected);
  await click('Sentences');
  await press('Alt+ArrowDown');
  expect(await unitsIn(await save())).not.toEqual(expected);
  await click('Sentences');
  await press('Home r');
  await page.getByText('Realigned').waitFor();
  expect(await unitsIn(await save('XLSX'), 'xlsx')).toEqual(expected);
  expect(faults).toEqual([]);
});

inBrowser('the page of segments leaves out what the command left out', async (profile) => {
  const pair = JSON.stringify({ source: PAGES[2][1], target: PAGES[3][1] });
  write('twice.jsonl', `${pair}\n${pair}\n`);
  output('segments twice.jsonl --langs en,es --threads 1 --drop-repeats -o once.tmx --report segments.html');
  const { page, save } = await open(profile, pathToFileURL(path('segments.html')).href);
  await page.getByText('dropped as a repeat').first().waitFor();
  expect(await unitsIn(await save())).toEqual(await unitsIn(path('once.tmx')));
});

// Playwright drives only its own build of Firefox.
test('a whole pass in Firefox', async ({ skip }) => {
  const executablePath = programOnPath('firefox-esr', 'firefox');
  skip(executablePath === undefined, 'there is no firefox on PATH');
  const { launch } = await import('puppeteer-core');
  const extraPrefsFirefox = { 'browser.download.folderList': 2, 'browser.download.dir': folder };
  const browser = await launch({ browser: 'firefox', executablePath, extraPrefsFirefox, timeout: 120_000 });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    await page.setViewport({ width: 1280, height: 800 });
    const click = async (text) => (await page.waitForSelector(`button::-p-text(${text})`)).click();
    await page.goto(server.url);
    await page.waitForSelector('.drop');
    await page.evaluate(dropInPage, PAGES);
    await click('Align');
    await click('Sentences');
    await page.keyboard.press('Delete');
    await page.waitForSelector('[data-stored=true] ::-p-text(Deleted a row)');
    await page.reload();
    await click('Save');
    await click('Download TMX');
    await expect.poll(() => unitsIn(path('en-0.en-es.tmx')), { timeout: 60_000 }).toEqual(expected.slice(1));
  } finally {
    await browser.close();
  }
});
