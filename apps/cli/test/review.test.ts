import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { alignmentReport } from '@isogloss/pipeline';
import { expect, test } from 'vitest';
import { browserTests } from '../../../tooling/vitest/chromium.js';
import { demoPairs, jsonLines, scratch } from './harness.js';

const { path, write, output, run } = scratch();
const inBrowser = browserTests();
const parseLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
const idsOf = ({ source_id, target_id }) => [source_id, target_id];

/** Opens a page, and records whatever it asks of the network and whatever goes wrong in it. */
async function open(profile, name) {
  const page = await profile.newPage();
  const url = pathToFileURL(path(name)).href;
  const faults = [];
  page.on('request', (request) => request.url() === url || faults.push(request.url()));
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => faults.push(message.text()));
  await page.goto(url);
  await page.waitForSelector('.editor');
  const press = async (keys) => {
    for (const key of keys.split(' ')) await page.keyboard.press(key);
  };
  const reload = async () => {
    await page.waitForSelector('[data-stored=true]');
    await page.reload();
    await page.waitForSelector('.editor');
  };
  const save = async (act) => {
    const [download] = await Promise.all([page.waitForEvent('download'), act()]);
    return readFileSync(await download.path(), 'utf8');
  };
  return {
    page,
    faults,
    press,
    reload,
    tally: () => page.textContent('.exported'),
    shown: () => page.locator('article h2 bdi').allTextContents(),
    exportDecisions: () => save(() => press('e')),
    exportPairs: () => save(() => page.getByText('Export pairs').click()),
  };
}

/** A page of pairs s0–t0, s1–t1 and so on, each with the next target as its runner-up. */
async function writePage(name, scores, options = {}, more = '') {
  const documentOf = (side, at) => ({ id: `${side}${at}`, text: `Text ${at} of side ${side}${more}` });
  const matches = scores.map((score, at) => ({
    source: documentOf('s', at),
    target: documentOf('t', at),
    score,
    runnersUp: [{ target: documentOf('t', (at + 1) % scores.length), score: (1 - score) / 2 }],
  }));
  const unmatched = { source: [documentOf('s', 'x')], target: [documentOf('t', 'x')] };
  const languages = { source: 'en', target: 'fr' };
  write(name, await alignmentReport({ matches, belowThreshold: [], unmatched }, { languages, ...options }));
}

inBrowser('a review by keyboard goes back in, and lasts into the next round', async (profile) => {
  const awkward = (at) => [`=1+${at}`, `"a\t${at}"`, `<b>${at}</b>`, `${at}.0`, `頁 ${at}`][at % 5];
  const pairs = demoPairs(200, 240);
  write('pairs.jsonl', jsonLines(demoPairs(0, 120)));
  write('en.jsonl', jsonLines(pairs.map(({ source }, at) => ({ id: awkward(at), text: source }))));
  write('es.jsonl', jsonLines(pairs.map(({ target }, at) => ({ id: awkward(at + 1), text: target }))));
  output('train pairs.jsonl --langs en,es --method compact --threads 1 -o model');
  const align = (flags) =>
    parseLines(output(`align en.jsonl es.jsonl -m model --threads 1 --format jsonl ${flags}`));
  const before = align('--report first.html');

  const first = await open(profile, 'first.html');
  expect(parseLines(await first.exportPairs()).map(idsOf)).toEqual(before.map(idsOf));
  await first.page.getByRole('radio', { name: 'Above' }).check();
  expect(await first.page.locator('article mark').count()).toBeGreaterThan(0);
  const decided = [];
  for (const [keys, decision] of [
    ['2', 'accept'],
    ['1', 'reject'],
    ['1', 'accept'],
  ]) {
    await first.press(keys);
    const [source_id, target_id] = await first.shown();
    decided.push({ source_id, target_id, decision });
    await first.press(decision[0]);
  }
  await first.reload();
  const exported = await first.exportDecisions();
  expect(new Set(parseLines(exported))).toEqual(new Set(decided));

  write('reviewed.jsonl', exported);
  const after = align('--pairs reviewed.jsonl --all-paired --report second.html');
  for (const at of [0, 2]) {
    expect(after).toContainEqual({
      source_id: decided[at].source_id,
      target_id: decided[at].target_id,
      score: 1,
    });
  }
  expect(after.map(idsOf)).not.toContainEqual(idsOf(decided[1]));

  const second = await open(profile, 'second.html');
  await second.press('r');
  const again = parseLines(await second.exportDecisions());
  expect(again).toHaveLength(4);
  expect(again).toEqual(expect.arrayContaining(decided));
  expect([...first.faults, ...second.faults]).toEqual([]);
});

inBrowser('no document is accepted twice, and a step can be undone', async (profile) => {
  await writePage('rivals.html', [0.5, 0.6, 0.7], {
    reviewed: [{ source: 's2', target: 't2', decision: 'No' }],
  });
  const { press, shown, exportDecisions, exportPairs, page, reload } = await open(profile, 'rivals.html');
  const decisions = async () =>
    parseLines(await exportDecisions())
      .map((row) => Object.values(row).join(' '))
      .sort();
  await press('j a k 2 a');
  expect(await decisions()).toEqual(['s0 t1 accept', 's1 t1 reject', 's2 t2 reject']);
  await press('u');
  expect(await shown()).toEqual(['s0', 't1']);
  expect(await decisions()).toEqual(['s1 t1 accept', 's2 t2 reject']);

  // An earlier round's decision is withdrawn, and two unmatched documents are paired.
  await press('End c v v v End ArrowRight End a');
  await reload();
  expect(await decisions()).toEqual(['s1 t1 accept', 'sx tx accept']);
  await page.getByRole('slider').fill('0.6');
  expect(
    parseLines(await exportPairs())
      .map(idsOf)
      .sort(),
  ).toEqual([
    ['s1', 't1'],
    ['s2', 't2'],
    ['sx', 'tx'],
  ]);
  expect(await page.getByRole('radio', { name: '2 Unmatched' }).count()).toBe(1);
});

inBrowser('two tabs share their decisions, and another job sees none of them', async (profile) => {
  await writePage('one.html', [0.5, 0.6, 0.7]);
  await writePage('other.html', [0.5, 0.6]);
  const tabs = [await open(profile, 'one.html'), await open(profile, 'one.html')];
  await tabs[0].press('a');
  await tabs[1].press('End r');
  for (const { page } of tabs) await page.getByText('2 decisions not exported').waitFor();
  expect(await (await open(profile, 'other.html')).tally()).toBe('Nothing new to export');
  await tabs[0].press('u u');
  await tabs[1].page.getByText('Nothing new to export').waitFor();
});

inBrowser('without storage, the page says so and still exports', async (profile) => {
  await profile.addInitScript(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await writePage('full.html', [0.5, 0.6]);
  const { page, press, exportDecisions } = await open(profile, 'full.html');
  await press('a');
  expect(await page.getByRole('alert').textContent()).toContain('Export it');
  expect(parseLines(await exportDecisions())).toEqual([
    { source_id: 's0', target_id: 't0', decision: 'accept' },
  ]);
});

inBrowser('of 10,000 pairs, only those in sight are drawn', async (profile) => {
  await writePage(
    'large.html',
    Array.from({ length: 10_000 }, (_, at) => 0.5 + at / 40_000),
  );
  const { page, press, shown } = await open(profile, 'large.html');
  await press('End');
  expect(await shown()).toEqual(['s9999', 't9999']);
  expect(await page.getByRole('option', { selected: true }).textContent()).toContain('Text 9999');
  expect(await page.getByRole('option').count()).toBeLessThan(30);
  await press('/');
  await page.keyboard.type('TEXT 777 ');
  await press('Enter a');
  expect(await page.getByRole('status').textContent()).toContain('Accepted s777 ↔ t777');
});

inBrowser('in Unmatched, a pick outlasts the filter, and ends with the pairing', async (profile) => {
  await writePage('unmatched.html', [0.1, 0.2, 0.3]);
  const { page, press, shown, exportDecisions } = await open(profile, 'unmatched.html');
  await page.getByRole('radio', { name: 'Unmatched' }).check();
  await page.getByRole('option', { name: 's1' }).click();
  await page.getByRole('searchbox').pressSequentially('text 2');
  await page.getByRole('option', { name: 't2' }).click();
  expect(await shown()).toEqual(['s1', 't2']);
  await page.getByRole('searchbox').fill('');
  await page.getByRole('button', { name: 'Accept' }).click();
  expect(await page.getByRole('option', { name: 'paired' }).count()).toBe(2);
  expect(await shown()).toEqual([]);
  await press('a');
  expect(parseLines(await exportDecisions()).map(idsOf)).toEqual([['s1', 't2']]);
});

inBrowser('nothing is decided unseen, or cleared in vain, and a text keeps its place', async (profile) => {
  await writePage('unseen.html', [0.5, 0.6, 0.7, 0.8, 0.85], {}, 'A line\n'.repeat(100));
  const { page, press, tally } = await open(profile, 'unseen.html');
  await page.getByRole('button', { name: 'Reject' }).dblclick();
  expect(await tally()).toBe('1 decision not exported');
  for (const _ of [1, 2, 3]) await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  expect(await tally()).toBe('2 decisions not exported');

  const source = page.locator('.text').first();
  await source.evaluate((text) => text.scrollTo(0, 300));
  await press('2');
  expect(await source.evaluate((text) => text.scrollTop)).toBe(300);
  await press('a k c');
  expect(await page.getByRole('status').textContent()).toContain('Nothing is decided on this pair');
});

inBrowser('a page that is made again keeps the decisions, or says what it cannot', async (profile) => {
  await writePage('again.html', [0.5, 0.6, 0.7]);
  const { page, press, reload, exportDecisions } = await open(profile, 'again.html');
  await press('a End r');
  await writePage('again.html', [0.55, 0.65]);
  await reload();
  expect(await page.getByRole('alert').textContent()).toMatch(/Carried over 1 decision.*work on 1 pair/);
  expect(parseLines(await exportDecisions()).map(idsOf)).toEqual([['s0', 't0']]);
});

test('a document that is gone stops no run, if it is only in a rejected pair', () => {
  const pairs = demoPairs(0, 5);
  for (const side of ['source', 'target'])
    write(`${side}.jsonl`, jsonLines(pairs.map((pair) => ({ id: pair.id, text: pair[side] }))));
  write('gone.jsonl', jsonLines([{ source_id: pairs[0].id, target_id: 'gone', decision: 'reject' }]));
  const { status, stderr } = run(
    'align source.jsonl target.jsonl --langs en,es --threads 1 --pairs gone.jsonl --report gone.html',
  );
  expect([status, stderr]).toEqual([0, expect.stringContaining('"gone"')]);
});

test('an accepted document that the alignment lacks is refused', async () => {
  const reviewed = [{ source: 's0', target: 'lost' }];
  await expect(writePage('none.html', [0.5], { reviewed })).rejects.toThrow('"lost"');
});
