import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pdf, textOf } from './page-files.js';

const paragraphs = async (pages) => (await textOf('a.pdf', pdf(pages))).split('\n');
/** Lines one below another, 12 points apart. */
const column = (x, y, lines) => lines.map((text, at) => [text, x, y + 12 * at]);

test('paragraphs run across pages, without heads, page numbers, leaders and the marks of footnotes', async () => {
  const furniture = (page) => [
    [`Harbour guide, part ${page}`, 60, 40],
    [`- ${page} -`, 280, 800],
  ];
  const first = [
    ['Sailings . . . . . . . . . . . . 1', 60, 80],
    ['Sailings', 60, 110, 14],
    ...column(60, 130, [
      'The ferry leaves the northern pier each morn-',
      'ing, and every morning it calls at the well-',
      'known island.',
      'A well-known bus meets it at the harbour of',
    ]),
    ['1', 119, 150, 6],
    ['1', 60, 757, 5],
    ['Not in winter.', 64, 760, 8],
  ];
  const second = column(60, 80, ['Saint Anne and stops at the southern beach.', '\x95 Dogs ride free.']);
  // The mark is drawn in its place in the line.
  first.splice(5, 0, ...first.splice(6, 1));
  expect(
    await paragraphs([
      [...furniture(1), ...first],
      [...second, ...furniture(2)],
    ]),
  ).toEqual([
    'Sailings',
    'Sailings',
    'The ferry leaves the northern pier each morning, and every morning it calls at the well-known island.',
    'A well-known bus meets it at the harbour of Saint Anne and stops at the southern beach.',
    'Dogs ride free.',
    'Not in winter.',
  ]);
});

test('two columns are read one after the other, in whatever order they are drawn', async () => {
  const lines = Array.from({ length: 12 }, (_, at) => `the ferry number ${10 + at} leaves the northern pier`);
  const [left, right] = [column(60, 200, lines.slice(0, 6)), column(310, 200, lines.slice(6))];
  const title = ['A title that is long enough to reach across the gutter of the page', 60, 170, 14];
  const across = left.flatMap((line, at) => [line, right[at]]);
  for (const drawn of [[...left, ...right], [...right, ...left], across])
    expect(await paragraphs([[...drawn, title]])).toEqual([title[0], lines.join(' ')]);
});

test('a line that is stretched, or stops short for a no-break space, cuts no paragraph', async () => {
  // In Helvetica a digit is 5.56 points wide, a space half of that, and so is a t.
  const full = `${'0123456789 '.repeat(3)}tt`;
  const right = 60 + 30 * 5.56 + 5 * 2.78;
  const stretched = [
    [full, 60, 200],
    ['t0000', 60, 212],
    ['t1111', right - 4.5 * 5.56, 212],
    ['the rest of it lies on a line that is short', 60, 224],
  ];
  expect(await paragraphs([stretched])).toEqual([`${full} t0000 t1111 ${stretched[3][0]}`]);

  const long = 'The ferry leaves the northern pier each morning and calls';
  const lines = [long, long, 'at the island, where it stays for some', '40 minutes.'];
  expect(await paragraphs([column(60, 200, lines)])).toHaveLength(1);
  expect(await paragraphs([column(60, 200, [`${long} 10\x96`, '20 times.'])])).toEqual([
    `${long} 10–20 times.`,
  ]);
});

test("a footnote's mark may be an ordinary digit", async () => {
  const text = 'As fig. 1 shows, the ferry leaves each morning. 1 It returns at noon.';
  const page = [
    [text, 60, 200],
    ['1Not in winter.', 60, 760, 8],
  ];
  expect(await paragraphs([page])).toEqual([text.replace('. 1 It', '. It'), 'Not in winter.']);
});

test('a table with a caption below it goes to the end', async () => {
  const cells = [
    ['Valve', 60, 240],
    ['Open', 210, 240],
    ['Pump', 60, 252],
    ['Shut', 210, 252],
  ];
  const page = [['Before.', 60, 200, 12], ...cells, ['Table 1.2: States', 100, 280], ['After.', 60, 320]];
  expect((await paragraphs([page])).join('|')).toBe('Before.|After.|Valve|Open|Pump|Shut|Table 1.2: States');
});

test('the cells of a table stay apart', async () => {
  const rows = [
    ['Valve', 'Open'],
    ['Main pump', 'Shut'],
  ];
  const cells = rows.flatMap((row, at) => row.map((text, cell) => [text, 60 + 150 * cell, 200 + 12 * at]));
  expect(await paragraphs([cells])).toEqual(rows.flat());
});

test('wherever its words are drawn, a page keeps them all', async () => {
  const place = fc.tuple(
    fc.integer({ min: 20, max: 500 }),
    fc.integer({ min: 200, max: 260 }),
    fc.integer({ min: 6, max: 14 }),
  );
  const property = fc.asyncProperty(fc.array(place, { minLength: 1, maxLength: 26 }), async (places) => {
    const letters = places.map((_, at) => String.fromCharCode(97 + at));
    const text = await textOf('a.pdf', pdf([places.map((each, at) => [letters[at], ...each])]));
    expect([...text.replace(/\s/g, '')].sort()).toEqual(letters);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('a scan, a damaged file and a partly scanned one each say so', async () => {
  await expect(paragraphs([[]])).rejects.toThrow(/may be a scan.*OCR/);
  await expect(textOf('a.pdf', '%PDF-1.4 and nothing')).rejects.toThrow(/damaged/);
  const notes = [];
  await textOf('a.pdf', pdf([[['Cover', 60, 300]], [], []]), notes);
  expect(notes).toEqual([expect.stringMatching(/2 of its 3 pages have no text/)]);
});
