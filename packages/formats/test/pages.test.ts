import { readFileSync } from 'node:fs';
import { isIsoglossError } from '@isogloss/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readPairs } from '../src/index.js';
import { Paragraphs } from '../src/readers/pages/paragraphs.js';
import { documents, docx, enFr, file, folder, pairs, withNotes } from './helpers.js';
import { relationships, textOf, zip } from './page-files.js';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const lines = async (...file) => (await textOf(...file)).split('\n');

describe('paragraphs', () => {
  test('marks are ranges of the collapsed text, and end with their paragraph', () => {
    const paragraphs = new Paragraphs('');
    paragraphs.add('  The ');
    paragraphs.add(' big\n', { bold: true });
    paragraphs.add('pump ', { bold: true, link: 'a' });
    paragraphs.end();
    paragraphs.add('Stop', { bold: true });
    expect(paragraphs.result()).toEqual({
      text: 'The big pump\nStop',
      marks: [
        { kind: 'bold', start: 4, end: 12 },
        { kind: 'link', start: 8, end: 12, address: 'a' },
        { kind: 'bold', start: 13, end: 17 },
      ],
    });
  });

  test('however a text is cut into runs, it keeps its words and has no empty line', () => {
    const runs = fc.array(fc.constantFrom('a', 'b c', ' ', '\n', '\t', '\u2028', 'é ', ' ß'));
    const property = fc.property(runs, (pieces) => {
      const paragraphs = new Paragraphs('');
      for (const piece of pieces) paragraphs.add(piece);
      const { text } = paragraphs.result();
      expect(text.split(/\s/)).toEqual(pieces.join('').trim().split(/\s+/));
    });
    fc.assert(property, { seed: 1 });
  });
});

test.each(['docx', 'odt', 'rtf'])(
  'a .%s from LibreOffice loses, glues and leaks nothing',
  async (extension) => {
    const notes = [];
    const found = await lines(`a.${extension}`, fixture(`libreoffice.${extension}`), notes);
    expect(found.filter((line) => line !== 'Boxed text.')).toEqual([
      'The tank holds 10³ litres and 5 μg of salt. It is “full” — Привет 日本語 😀.',
      'The pump must be off, see the site.\u2028Next\tline',
      'First item',
      'Cell one',
      'Cell two',
      'A footnote.',
    ]);
    expect(found).toContain('Boxed text.');
    expect(notes).toEqual([expect.stringMatching(/hidden text/)]);
  },
);

describe('Word', () => {
  const run = (text, properties = '') => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;
  const field = (step) => `<w:r><w:fldChar w:fldCharType="${step}"/></w:r>`;

  test.each([
    ['a symbol', `${run('5 ')}<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>`, '5 ≥'],
    ['the Symbol font', run('m', '<w:rFonts w:ascii="Symbol"/>') + run('g'), 'μg'],
    ['hiding that is switched off', run('a', '<w:vanish/>') + run('b', '<w:vanish w:val="0"/>'), 'b'],
    ['an alignment tab', `${run('a')}<w:r><w:ptab/></w:r>${run('b')}`, 'a\tb'],
    [
      'a deleted paragraph mark',
      `<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>${run('a')}</w:p><w:p>${run('b')}`,
      'ab',
    ],
    [
      'a field in the code of another',
      [
        field('begin'),
        field('begin'),
        field('separate'),
        run('x'),
        field('end'),
        field('separate'),
        run('30'),
        field('end'),
      ].join(''),
      '30',
    ],
  ])('%s', async (_, paragraph, text) => {
    expect(await textOf('a.docx', docx(`<w:p>${paragraph}</w:p>`))).toBe(text);
  });

  test('an embedded file gets a note', async () => {
    const notes = [];
    await textOf('a.docx', docx('<w:altChunk/>'), notes);
    expect(notes).toEqual([expect.stringMatching(/embeds another file/)]);
  });
});

const shape = (text, placeholder = '') =>
  `<p:sp><p:nvSpPr><p:nvPr>${placeholder}</p:nvPr></p:nvSpPr><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:sp>`;
const DECK = {
  'ppt/presentation.xml': `<p:presentation>${[2, 0, 1].map((at) => `<p:sldId id="7" r:id="r${at}"/>`).join('')}</p:presentation>`,
  'ppt/_rels/presentation.xml.rels': relationships(
    ...['a', 'b', 'c'].map((name) => ['slide', `slides/${name}.xml`]),
  ),
  'ppt/slides/a.xml': `<p:sld>${shape('Second')}${shape('2', '<p:ph type="sldNum"/>')}</p:sld>`,
  'ppt/slides/b.xml': `<p:sld show="0">${shape('Draft')}</p:sld>`,
  'ppt/slides/c.xml': `<p:sld>${shape('First')}</p:sld>`,
  'ppt/slides/_rels/c.xml.rels': relationships(['notesSlide', '../notes.xml']),
  'ppt/notes.xml': `<p:notes>${shape('Say hello')}</p:notes>`,
};
const WORKBOOK = {
  'xl/workbook.xml': '<workbook><sheet r:id="r0"/><sheet r:id="r1" state="hidden"/></workbook>',
  'xl/_rels/workbook.xml.rels': relationships(
    ['worksheet', 'a.xml'],
    ['worksheet', '/xl/b.xml'],
    ['sharedStrings', 's.xml'],
  ),
  'xl/s.xml': `<sst><si><r><t>m</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>2</t></r></si>
    <si><t>東京</t><rPh><t>トウキョウ</t></rPh></si></sst>`,
  'xl/a.xml': `<worksheet><col min="4" max="4" hidden="1"/><row><c t="s"><v>0</v></c><c><v>45000</v></c>
    <c t="inlineStr"><is><t>one_x000D_\ntwo</t></is></c><c t="str"><v>remark</v></c><c r="F1" t="s"><v>1</v></c></row></worksheet>`,
  'xl/b.xml': '<worksheet><row><c t="s"><v>0</v></c></row></worksheet>',
};
const BOOK = {
  'META-INF/container.xml': '<container><rootfile full-path="book/a.opf"/></container>',
  'book/a.opf': `<package><item id="a" href="a%20b.xhtml" media-type="application/xhtml+xml"/>
    <item id="z" href="../z.xhtml" media-type="application/xhtml+xml"/><itemref idref="z"/><itemref idref="a"/></package>`,
  'book/a b.xhtml':
    '<title>a b</title><p>Two<a epub:type="noteref" href="#n">1</a><span epub:type="pagebreak">9</span>.</p>',
  'z.xhtml': '<title/><p>One.</p>',
};

test('a deck goes in the order of its show, with its notes and without hidden slides', async () => {
  expect(await lines('a.pptx', zip(DECK))).toEqual(['First', 'Say hello', 'Second']);
});

test('a workbook gives its visible cells of text', async () => {
  expect(await lines('a.xlsx', zip(WORKBOOK))).toEqual(['m²', 'one\u2028two', '東京']);
});

test('a book follows its spine, and a locked one says so', async () => {
  expect(await lines('a.epub', zip(BOOK))).toEqual(['One.', 'Two.']);
  const lock = { 'META-INF/encryption.xml': '<encryption><CipherReference URI="z.xhtml"/></encryption>' };
  await expect(textOf('a.epub', zip({ ...BOOK, ...lock }))).rejects.toThrow(/DRM/);
});

const RTF = String.raw`{\rtf1\ansi\ansicpg1251{\fonttbl{\f1\fcharset128 Mincho;}}\'c4\'e0 {\f1\'93\'fa\'96\{}\par
{\uc2\u233\'3f?t\u233??}{\*\unknown x}{\deleted y}{\pict\bin2 }}} \{ok\}}`;
const MARKDOWN = `---\ntitle: "Ferry"\nlayout: page\n---\n# Times {#times}\n\nIt **leaves**[^1] at\n[seven](http://a.b).  \nOr\\_not.

:::tip[Hint]\nBe early.\n:::\n\n| a | b |\n|-|-|\n| 中文 | \`{#x}\` |\n\n<!-- no -->\n日本\n語\n\n[^1]: A note.\n`;
const SUBTITLES = `1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>The ferry</i>\nleaves...\n\n2\n00:00:02,500 --> 00:00:03,000
...at seven.\n\n3\n00:00:04,000 --> 00:00:05,000\n[horn]\n- Now?\n- Now &amp; here.\n`;

test.each([
  ['a.html', '10<sup>−3</sup> m, 2<sup>0.5</sup>, H<sub>2</sub>O, 1<sup>st</sup>', '10⁻³ m, 2^0.5, H₂O, 1st'],
  [
    'a.html',
    'a<sup><a href="#n">1</a></sup> <b hidden>x<p>y</p></b><i style="DISPLAY: none">z</i>b&shy;c',
    'a bc',
  ],
  ['a.html', '<body style="display:none">a <br> b<br><br>c<p>&nbsp;</p>', 'a\u2028b\nc'],
  ['a.html', Buffer.from(`<!--${' '.repeat(2000)}--><meta charset=euc-kr>\x8c\x63`, 'latin1'), '똠'],
  ['a.rtf', RTF, 'Да 日本\nété {ok}'],
  [
    'a.md',
    MARKDOWN,
    'Ferry\nTimes\nIt leaves at seven.\u2028Or_not.\nHint\nBe early.\na\nb\n中文\n{#x}\n日本語\nA note.',
  ],
  ['a.md', '--- \rtitle: "Ferry" \r--- \rIt sails.', 'Ferry\nIt sails.'],
  ['a.mdx', 'import A from "a";\n\n<A when={[{ n: 2 > 1 }]}>\n    **Hi** {/* no */}`<A>`\n</A>', 'Hi <A>'],
  ['a.srt', SUBTITLES, 'The ferry leaves at seven.\n[horn]\nNow?\nNow & here.'],
  [
    'a.vtt',
    'WEBVTT\n\nid\n00:01.000 --> 00:02.000 line:0\n<v Ann>we sail\n\nNOTE no\n\n00:02.000 --> 00:03.000\nwe sail\nat <c>dawn</c>',
    'we sail\u2028at dawn',
  ],
])('%s is read as it is shown (%#)', async (name, content, text) => {
  expect(await textOf(name, content)).toBe(text);
});

test.each([
  ['a.doc', 'x', /\.doc.*save it as \.docx/],
  ['a.png', 'x', /not a document of a known format/],
  ['a.odt', 'x', /damaged or has a password/],
  ['a.rtf', '{\\rtf1 cut', /cut short/],
  ['a.rtf', `{\\rtf1 ${'{'.repeat(3000)}`, /limit of 2000 levels/],
  ['a.srt', 'No times here.', /no subtitles/],
  ['a.md', 'a '.repeat(2 ** 21 + 1), /limit of 4 MiB/],
])('%s gets a message that names the cause (%#)', async (name, content, message) => {
  await expect(textOf(name, content)).rejects.toThrow(message);
});

test('a format that is not read is named, alone or in a folder', async () => {
  expect(await documents(file('train.doc', 'A line.'))).toMatchObject([{ text: 'A line.' }]);
  await expect(documents(file('a.ppt', 'x\0'))).rejects.toThrow(/save it as \.pptx/);
  const [options, notes] = withNotes();
  await documents(folder({ 'a.doc': 'x', 'b.txt': 'x' }), options);
  expect(notes).toEqual([expect.stringMatching(/save it as \.docx.*a\.doc/)]);
});

describe('a file with bytes cut out or repeated is read, or refused as input', () => {
  const damage = fc.tuple(fc.nat(), fc.nat(), fc.nat(12));
  const damaged = (content, [from, to, length]) => {
    const bytes = Buffer.from(content);
    const [source, place] = [from % bytes.length, to % bytes.length];
    return Buffer.concat([
      bytes.subarray(0, place),
      bytes.subarray(source, source + length),
      bytes.subarray(place + 3),
    ]);
  };
  const inside = (parts) => (how) => {
    const name = Object.keys(parts)[how[2] % Object.keys(parts).length];
    return zip({ ...parts, [name]: damaged(parts[name], how) });
  };

  test.each([
    ['a.rtf', (how) => damaged(RTF, how)],
    ['a.mdx', (how) => damaged(MARKDOWN, how)],
    ['a.srt', (how) => damaged(SUBTITLES, how)],
    ['a.odt', (how) => damaged(fixture('libreoffice.odt'), how)],
    ['a.pptx', inside(DECK)],
    ['a.xlsx', inside(WORKBOOK)],
    ['a.epub', inside(BOOK)],
  ])('%s', async (name, make) => {
    const property = fc.asyncProperty(damage, async (how) => {
      const outcome = await textOf(name, make(how)).catch((error) => error);
      if (isIsoglossError(outcome)) expect(outcome.code).toMatch(/input|limit/);
      else expect(outcome).not.toMatch(/^\s|\n\n/);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describe('pairing by name', () => {
  test('names may differ in their languages, however spelt, and in their extensions', async () => {
    const sources = folder({
      'a.en.txt': '1',
      'Plan de vol (ENG).txt': '2',
      'en/c.txt': '3',
      'd_en.txt': '4',
    });
    const targets = folder({
      'a.fr-ca.html': 'un',
      'Plan de vol_FR.txt': 'deux',
      'fre/c.txt': 'trois',
      'd_de.txt': 'vier',
    });
    expect((await pairs([sources, targets], enFr)).sort()).toEqual([
      ['1', 'un'],
      ['2', 'deux'],
      ['3', 'trois'],
    ]);
  });

  test('in one folder the names tell the sides apart', async () => {
    const path = folder({ 'a.fr.txt': 'un', 'a.en.txt': '1', 'b.txt': 'x' });
    for (const paths of [path, [path, path]]) expect(await pairs(paths, enFr)).toEqual([['1', 'un']]);
    expect(await pairs(path)).toEqual([['1', 'un']]);
  });

  test('each document keeps its own name', async () => {
    const path = folder({ 'a.fr.html': 'un', 'a.en.html': '1' });
    for (const paths of [path, [`${path}/a.en.html`, `${path}/a.fr.html`]]) {
      const { value } = await readPairs(paths, enFr)[Symbol.asyncIterator]().next();
      expect([value.source.id, value.target.id]).toEqual(['a.en.html', 'a.fr.html']);
    }
  });
});
