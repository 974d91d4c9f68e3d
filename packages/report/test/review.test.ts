import fc from 'fast-check';
import { expect, test } from 'vitest';
import { browserTests } from '../../../tooling/vitest/chromium.js';
import { reviewPage } from '../dist/index.js';
import { markWords } from '../src/editor/parts/marks.js';
import { pageData } from '../src/review/page-data.js';

const inBrowser = browserTests();
const languages = { source: 'ja', target: 'ar' };
const pairOf = (id, source, target = source) => ({
  source: { id, text: source },
  target: { id, text: target },
  score: 0.5,
});
const marked = (text, words) =>
  markWords(text, words)
    .filter(({ word }) => word !== undefined)
    .map(({ text }) => text);

test.each([
  ['The Table, a timetable and TABLES', ['table'], ['Table']],
  [
    'Cafe\u0301 ＡＢＣ ﬁle Straße ΟΔΟΣ',
    ['café', 'abc', 'file', 'straße', 'οδος'],
    ['Cafe\u0301', 'ＡＢＣ', 'ﬁle', 'Straße', 'ΟΔΟΣ'],
  ],
  ['東京都でLinuxを使う', ['京都', 'linux'], ['京都', 'Linux']],
  ['هذا كِتَاب', ['كتاب'], ['كِتَاب']],
  ['a.b (a+)', ['.*', ''], []],
])('marks the words of %s', (text, words, expected) => {
  expect(marked(text, words)).toEqual(expected);
});

test('marking never changes a text', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => {
      const stretches = markWords(text, [...text].slice(0, 3));
      expect(stretches.map((stretch) => stretch.text).join('')).toBe(text);
    }),
  );
});

test('a long text is cut between characters', () => {
  const [{ text, omitted }] = pageData({ languages, pairs: [pairOf('a', `x${'😀'.repeat(15_000)}`)] }).project
    .documents.source;
  expect([text.isWellFormed(), text.length, omitted]).toEqual([true, 19_999, 10_002]);
});

inBrowser('markup stays text, and each script runs its own way', async (profile) => {
  const markup = '</script><!-- <script>document.title = "ran"</script><img src="x.png"> &amp; $&';
  const [japanese, arabic] = [
    '表を挿入するには、メニューを開きます。',
    'LibreOffice يتيح لك إدراج جدول في المستند.',
  ];
  const pairs = [
    { ...pairOf('scripts', japanese, arabic), evidence: [{ source: '挿入', target: 'إدراج' }] },
    { ...pairOf(markup, markup), score: 0.6, evidence: [{ source: markup, target: '<img' }] },
  ];
  const page = await profile.newPage();
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.setContent(await reviewPage({ languages, pairs }));
  await page.waitForSelector('.text');
  const panes = await page.$$eval('.text', (texts) =>
    texts.map((text) => {
      const start = document.createRange();
      start.setStart(text.firstChild.firstChild, 0);
      const [box, caret] = [text.getBoundingClientRect(), start.getBoundingClientRect()];
      return [
        text.lang,
        text.textContent,
        text.querySelector('mark').textContent,
        caret.x < box.x + box.width / 2 ? 'left' : 'right',
      ];
    }),
  );
  expect(panes).toEqual([
    ['ja', japanese, '挿入', 'left'],
    ['ar', arabic, 'إدراج', 'right'],
  ]);

  await page.keyboard.press('j');
  await page.getByText('0.60Proposed').waitFor();
  expect(await page.locator('.text, article h2 bdi').allTextContents()).toEqual(Array(4).fill(markup));
  expect(await page.locator('img').count()).toBe(0);
  expect(await page.title()).toBe('Review of ja–ar pairs');
  expect(requests).toEqual([]);
  expect(await page.getAttribute('meta[http-equiv]', 'content')).toMatch(
    /^default-src 'none';(?!.*(unsafe|http|\*))/,
  );
});
