import { symlinkSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { listCrawl, readMatrix, readPairs } from '../src/index.js';
import { LIMITS } from '../src/limits.js';
import { all, base64, documents, docx, enFr, file, folder, pairs, utf16, withNotes } from './helpers.js';

const tuv = (language, text) => `<tuv xml:lang="${language}"><seg>${text}</seg></tuv>`;
const tmx = (units, prologue = '') =>
  `${prologue}<tmx version="1.4"><header srclang="en"/><body>\n${units.map((unit) => `<tu tuid="u">${unit}</tu>\n`).join('')}</body></tmx>`;
const summer = tuv('EN-US', 'summer') + tuv('fr', 'été');

describe('TMX', () => {
  test.each([
    ['a.tmx', tmx([summer], '\n<?xml version="1.0"?><!DOCTYPE tmx SYSTEM "tmx14.dtd">')],
    ['little.tmx', utf16(tmx([summer], '<?xml version="1.0" encoding="UTF-16"?>'))],
    ['big', utf16(tmx([summer])).swap16()],
    ['latin.xml', Buffer.from(tmx([summer], '<?xml version="1.0" encoding="ISO-8859-1"?>'), 'latin1')],
    ['old.tmx', tmx([summer.replaceAll('xml:lang', 'lang')])],
    ['many.tmx', tmx([tuv('fr-CA', 'non') + tuv('de', 'Sommer') + summer, tuv('en', 'alone')])],
    [
      'codes.tmx',
      tmx([
        tuv('fra', '<![CDATA[é]]>t&#233;') +
          tuv('en', '<bpt>&lt;b></bpt>sum<hi>mer</hi><ph>x<sub>y</sub></ph>'),
      ]),
    ],
  ])('%s', async (name, content) => {
    expect(await pairs(file(name, content), enFr)).toEqual([['summer', 'été']]);
  });

  test('two varieties of one language are two sides, and repeated unit ids are told apart', async () => {
    const unit = tuv('en-GB', 'colour') + tuv('en', 'color');
    const read = await all(
      readPairs(file('a.tmx', tmx([unit, unit])), { languages: { source: 'en-US', target: 'en-GB' } }),
    );
    expect(read.map(({ id, source }) => [id, source.text])).toEqual([
      ['u', 'color'],
      ['u#2', 'color'],
    ]);
  });

  test('without languages, two are taken and three are not', async () => {
    expect(await pairs(file('a.tmx', tmx([tuv('fr', 'été') + tuv('en', 'summer')])))).toEqual([
      ['summer', 'été'],
    ]);
    await expect(pairs(file('a.tmx', tmx([summer + tuv('de', 'x')])))).rejects.toThrow(
      /more than two languages/,
    );
  });

  test.each([
    [tmx([tuv('de', 'a') + tuv('es', 'b')]), /No unit has both en and fr. The file has "de", "es"/],
    [tmx([summer]).slice(0, -10), /not well formed/],
    [
      tmx([tuv('en', '&a;') + tuv('fr', 'b')], '<!DOCTYPE tmx [<!ENTITY a "&b;&b;"><!ENTITY b "x">]>'),
      /never expanded/,
    ],
    [
      tmx([tuv('en', '&a;') + tuv('fr', 'b')], '<!DOCTYPE tmx [<!ENTITY a SYSTEM "other.txt">]>'),
      /never expanded/,
    ],
    [tmx([tuv('en', '<hi>'.repeat(3000))]), /limit of 2000 levels/],
    [tmx([tuv('en', 'x'.repeat(LIMITS.unitBytes))]), /limit of 8 MiB/],
    [Buffer.from(tmx([summer]), 'latin1'), /not valid UTF-8.*--encoding/],
    [`<tmx><!--${'x'.repeat(LIMITS.unitBytes)}`, /limit of 8 MiB/],
    ['<html></html>', /root element is "html"/],
  ])('a bad file is refused (%#)', async (content, message) => {
    await expect(pairs(file('a.tmx', content), enFr)).rejects.toThrow(message);
  });

  test('a character that XML forbids costs one unit', async () => {
    const path = file('a.tmx', tmx([tuv('en', 'a&#x1F;') + tuv('fr', 'b\u000b'), summer]));
    await expect(pairs(path, enFr)).rejects.toThrow(/a\.tmx:2: /);
    expect(await pairs(path, { ...enFr, onError: 'skip' })).toEqual([['summer', 'été']]);
  });
});

describe('XLIFF and PO', () => {
  test('XLIFF 1.2 gives its translated units, in the direction asked for', async () => {
    const path = file(
      'a.xlf',
      `<xliff version="1.2"><file source-language="fr-FR" target-language="en"><body><group>
        <trans-unit id="a"><source>l’<g id="1">été</g><ph>{0}</ph></source><seg-source>no</seg-source>
          <target><mrk mtype="seg">summer</mrk></target><alt-trans><target>no</target></alt-trans></trans-unit>
        <trans-unit id="b"><source>x</source><target state="needs-translation">x</target></trans-unit>
        <trans-unit id="c"><source>y</source></trans-unit></group></body></file></xliff>`,
    );
    const [options, notes] = withNotes(enFr);
    expect(await pairs(path, options)).toEqual([['summer', 'l’été']]);
    expect(notes).toEqual([`Skipped 2 as untranslated: ${path}:4, 5`]);
    await expect(pairs(path, { languages: { source: 'en', target: 'de' } })).rejects.toThrow(
      /"fr-FR" into "en"/,
    );
  });

  test('an embedded original may be larger than a unit', async () => {
    const header = `<header><internal-file>${'x'.repeat(LIMITS.unitBytes + 2 ** 19)}</internal-file></header>`;
    const unit = '<trans-unit id="a"><source>a</source><target>b</target></trans-unit>';
    expect(await pairs(file('a.sdlxliff', `<xliff><file>${header}${unit}</file></xliff>`))).toEqual([
      ['a', 'b'],
    ]);
  });

  test('XLIFF 2 gives a pair for each segment', async () => {
    const path = file(
      'a.xliff',
      `<xliff version="2.0" srcLang="en" trgLang="fr"><file id="f"><unit id="u">
        <segment><source><pc id="1">One</pc><cp hex="0021"/></source><target>Un<ph id="2"/></target></segment>
        <ignorable><source> </source></ignorable><segment><source>Two</source><target>Deux</target></segment>
      </unit></file></xliff>`,
    );
    expect(await all(readPairs(path, enFr))).toMatchObject([
      { id: 'u/1', source: { text: 'One!' }, target: { text: 'Un' } },
      { id: 'u/2', source: { text: 'Two' } },
    ]);
  });

  const po = String.raw`msgid ""
msgstr "Content-Type: text/plain; charset=CP1251\nLanguage: fr\n"

#, fuzzy
#~ msgid "old"
#~ msgstr "vieux"

msgctxt "season"
msgid ""
"the \"sum"
"mer\""
msgstr "l’été\n"
msgid "__proto__"
msgid_plural "files"
msgstr[0] "fichier"
msgstr[1] "fichiers"

#, c-format, fuzzy
msgid "guess"
msgstr "peut-être"

msgid "untranslated"
msgstr ""
`;

  test('PO gives its sure translations and their plurals', async () => {
    const path = file('fr.po', po);
    const sure = [
      ['the "summer"', 'l’été\n'],
      ['__proto__', 'fichier'],
      ['files', 'fichiers'],
    ];
    expect(await pairs(path, enFr)).toEqual(sure);
    expect(await pairs(path, { format: { name: 'po', fuzzy: true } })).toEqual([
      ...sure,
      ['guess', 'peut-être'],
    ]);
    expect((await pairs(path, { languages: { source: 'fr', target: 'en' } }))[1]).toEqual([
      'fichier',
      '__proto__',
    ]);
    await expect(pairs(file('fr.po', `${po}\nmsgid "a"\nmsgstr "cut`))).rejects.toThrow(/fr\.po:25: /);
  });
});

describe('folders', () => {
  const word = docx(
    `<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Sum</w:t></w:r><w:del><w:r><w:delText>x</w:delText></w:r></w:del>
     <w:r><w:t>mer</w:t><w:br/><w:instrText>PAGE</w:instrText><w:t>a</w:t><w:tab/><w:t>b</w:t></w:r></w:p><w:p/>
     <w:tbl><w:tr><w:tc><w:p><w:r><w:t>cell</w:t></w:r></w:p></w:tc></w:tr></w:tbl>`,
  );

  test('each file is a document, and the others are named', async () => {
    const page = `<meta charset="windows-1252"><title>T</title><style>p{}</style><h1>Caf\xe9 <b>au</b>\n lait</h1>
      <p>one<br>two &amp; <i>thr</i>ee<ul><li>a<li>b</ul><script>"<p>"</script><pre>x\ny</pre>`;
    const path = folder({
      'b/page.HTM': Buffer.from(page, 'latin1'),
      'a.txt': '\ufeffone\r\ntwo',
      'c.md.gz': gzipSync('# Title'),
      'd.docx': word,
      'logo.png': 'x',
      '~$d.docx': 'x',
    });
    symlinkSync(path, `${path}/b/loop`);
    const [options, notes] = withNotes();
    expect(await documents(path, options)).toEqual([
      { id: 'a.txt', url: 'a.txt', text: 'one\ntwo' },
      { id: 'b/page.HTM', url: 'b/page.HTM', text: 'T\nCafé au lait\none\u2028two & three\na\nb\nx\ny' },
      { id: 'c.md.gz', url: 'c.md.gz', text: 'Title' },
      { id: 'd.docx', url: 'd.docx', text: 'Summer\u2028a\tb\ncell' },
    ]);
    expect(notes.join('\n')).toMatch(/1 as hidden.*~\$d\.docx\n.*loop.*\n.*logo\.png/);
  });

  test('a file that cannot be read stops the job, or is skipped', async () => {
    const path = folder({
      'a.docx': word.subarray(0, 90),
      'b.txt': 'fine',
      'c.txt': Buffer.from([0xe9, 32]),
    });
    await expect(documents(path)).rejects.toThrow(/a\.docx: This is not a \.docx/);
    const [options, notes] = withNotes({ onError: 'skip' });
    expect(await documents(path, options)).toMatchObject([{ id: 'b.txt' }]);
    expect(notes[0]).toMatch(/Skipped 2 as bad: .*a\.docx, .*c\.txt/);
    await expect(documents(folder({ 'a.png': '' }))).rejects.toThrow(/None of the 1 files/);
    await expect(documents(`${path}/none`)).rejects.toThrow(/none: The file cannot be read: no such file/);
  });

  test('a Word file is held to the size that it declares, and that to the limit', async () => {
    const digits = Array.from({ length: 50_000 }, (_, i) => Math.sin(i)).join('');
    await expect(documents(file('a.docx', docx(digits, 2 ** 28 + 1)))).rejects.toThrow(/limit of 256 MiB/);
    await expect(documents(file('a.docx', docx('<w:p/>', 10)))).rejects.toThrow(/damaged/);
  });

  test('two folders pair up by name, in either Unicode form', async () => {
    const sides = [
      folder({ 'é.txt': 'summer', 'only.txt': 'x' }),
      folder({ ['é.txt'.normalize('NFD')]: 'été' }),
    ];
    const [options, notes] = withNotes();
    expect(await pairs(sides, options)).toEqual([['summer', 'été']]);
    expect(notes[0]).toMatch(/no file of the same name.*only\.txt/);
    await expect(pairs(sides[0])).rejects.toThrow(/One folder holds no pairs/);
  });
});

describe('crawls', () => {
  const page = (language, url, text, html = `<p>${text}`) =>
    `${language}\ttext/html\tcharset=utf-8\t${url}\t${base64(html)}\t${base64(text)}\n`;
  const lett = (host) =>
    page('en', `http://${host}/en`, 'summer') +
    page('fr', `http://${host}/fr`, 'été') +
    page('en', 'unknown_url', 'lost') +
    page('en', 'unknown_url', 'lost too') +
    page('en', `http://${host}/a.jpg`, 'ÿØÿà JFIF', 'ÿØÿà\0\x10JFIF');

  test('LETT gives one language, without binary junk', async () => {
    const [options, notes] = withNotes({ language: 'en' });
    expect(await documents(file('a.lett.gz', gzipSync(lett('a'))), options)).toEqual([
      { id: 'http://a/en', url: 'http://a/en', text: 'summer', group: 'a.lett.gz' },
      { id: 'a.lett.gz:3', text: 'lost', group: 'a.lett.gz' },
      { id: 'a.lett.gz:4', text: 'lost too', group: 'a.lett.gz' },
    ]);
    expect(notes).toEqual([expect.stringMatching(/Skipped 1 as binary data/)]);
    expect(await documents(file('piped', lett('a')), { language: 'fr' })).toMatchObject([{ text: 'été' }]);
  });

  test('a folder of LETT files is read whole, or a site at a time', async () => {
    const path = folder({ 'a.lett': lett('a'), 'more/b.lett': lett('b') });
    expect((await documents(path, { language: 'fr' })).map(({ group }) => group)).toEqual([
      'a.lett',
      'more/b.lett',
    ]);
    expect(await documents(path, { language: 'en' })).toHaveLength(6);
    expect(await listCrawl(path)).toEqual([`${path}/a.lett`, `${path}/more/b.lett`]);
    expect(await listCrawl(folder({ 'a.txt': '' }))).toEqual([]);
  });

  test("warc2text's output is read by site and language", async () => {
    const path = folder({
      'a/en/text.gz': gzipSync(`${base64('one\ntwo')}\n${base64('GIF89a…')}\n${base64('three')}\n`),
      'a/en/url.gz': gzipSync('http://a/1\nhttp://a/2\nunknown_url\n'),
      'a/en/mime.gz': gzipSync(''),
      'a/fr/text.gz': gzipSync(base64('un')),
      'a/fr/url.gz': gzipSync('http://a/un'),
      'b/en/0/1/text.gz': gzipSync(base64('four')),
      'b/en/0/1/url.gz': gzipSync('http://b/4'),
    });
    expect(await documents(path, { language: 'en' })).toEqual([
      { id: 'http://a/1', url: 'http://a/1', text: 'one\ntwo', group: 'a' },
      { id: 'http://a/2', url: 'http://a/2', text: '', group: 'a' },
      { id: 'a/en/text.gz:3', text: 'three', group: 'a' },
      { id: 'http://b/4', url: 'http://b/4', text: 'four', group: 'b' },
    ]);
    const [first, second] = await listCrawl(path);
    expect(await documents(first, { language: 'fr' })).toMatchObject([{ text: 'un', group: 'a' }]);
    expect(await documents(second, { language: 'fr' })).toEqual([]);
  });

  test('each file that is no part of the crawl is named once, however the crawl is read', async () => {
    const strays = ['.hidden.lett', 'b.lett.xz', 'c/notes.txt', 'd/en/text'];
    const path = folder({
      'a.lett': lett('a'),
      'c/en/text': base64('one'),
      'c/en/url': 'http://c/1',
      'c/inner.lett': lett('c'),
      ...Object.fromEntries(strays.map((name) => [name, base64('lost')])),
    });
    const skipped = [];
    const options = { language: 'fr', onSkip: ({ file }) => skipped.push(file.slice(path.length + 1)) };
    const whole = await documents(path, options);
    expect(skipped.splice(0).sort()).toEqual(strays);
    const bySite = [];
    for (const site of await listCrawl(path, options)) bySite.push(...(await documents(site, options)));
    expect(skipped.sort()).toEqual(strays);
    expect(bySite.map(({ id }) => id)).toEqual(whole.map(({ id }) => id));
  });

  test("warc2text's output with no folder of the language says so", async () => {
    const [options, notes] = withNotes({ language: 'fr' });
    expect(await documents(folder({ 'en/text': base64('one'), 'en/url': 'u' }), options)).toEqual([]);
    expect(notes.slice(0, 1)).toEqual([expect.stringContaining('No page is in the language "fr"')]);
  });

  test('base64 lines are known by their look, and need as many addresses', async () => {
    const text = 'A document that is long enough to be told from a word.';
    expect(await documents(file('docs', `${base64(text)}\n`))).toEqual([{ id: '1', text }]);
    const path = folder({ text: `${base64('a')}\n`, url: 'u1\nu2\n' });
    await expect(documents(`${path}/text`)).rejects.toThrow(/has 1 line, and .*url has 2 lines/);
  });
});

describe('matrices', () => {
  const npy = (type, shape, values, fortran = 'False') => {
    const header = `${`{'descr': '${type}', 'fortran_order': ${fortran}, 'shape': (${shape}), }`.padEnd(117)}\n`;
    return file(
      'a.npy',
      Buffer.concat([
        Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header}`, 'latin1'),
        Buffer.from(values.buffer),
      ]),
    );
  };
  const market = (kind, body) => file('a.mtx', `%%MatrixMarket matrix ${kind}\n% a comment\n${body}`);
  const dense = (rows, columns, ...values) => ({
    kind: 'dense',
    rows,
    columns,
    values: Float32Array.from(values),
  });

  test.each([
    [npy('<f8', '2, 3', Float64Array.of(1, 2, 3, 4, 5, 6))],
    [npy('<i8', '2, 3', BigInt64Array.of(1n, 4n, 2n, 5n, 3n, 6n), 'True')],
    [npy('<f2', '2, 3', Uint16Array.of(0x3c00, 0x4000, 0x4200, 0x4400, 0x4500, 0x4600))],
    [market('array real general', '2 3\n1\n4\n2\n5\n3\n6.0e0\n')],
  ])('a dense one comes row by row (%#)', async (path) => {
    expect(await readMatrix(path)).toEqual(dense(2, 3, 1, 2, 3, 4, 5, 6));
  });

  test('Matrix Market fills in the mirror image, and sums repeats', async () => {
    expect(await readMatrix(market('array real symmetric', '2 2\n1\n2\n3\n'))).toEqual(
      dense(2, 2, 1, 2, 2, 3),
    );
    expect(await readMatrix(market('array real skew-symmetric', '2 2\n5\n'))).toEqual(
      dense(2, 2, 0, -5, 5, 0),
    );
    expect(await readMatrix(market('coordinate pattern symmetric', '3 3 3\n3 1\n1 1\n3 1\n'))).toEqual({
      kind: 'sparse',
      rows: 3,
      columns: 3,
      offsets: Int32Array.of(0, 2, 2, 3),
      indices: Int32Array.of(0, 2, 0),
      values: Float32Array.of(1, 2, 2),
    });
  });

  test.each([
    [npy('<f4', '2, 2', Float32Array.of(1, 2, Number.NaN, 4)), /a\.npy: Row 2, column 1 is NaN/],
    [npy('<f8', '1,', Float64Array.of(1e300)), /Infinity as a 32-bit/],
    [npy('<f4', '2, 2', Float32Array.of(1)), /truncated/],
    [npy('<f4', '1, 1, 1', Float32Array.of(1)), /no matrix/],
    [npy('|O', '1, 1', Float32Array.of(1)), /real numbers/],
    [npy('<f4', '1000000, 1000000', Float32Array.of(1)), /limit of 4,096 MiB/],
    [market('coordinate real general', '2 2 1\n1 1 nan\n'), /a\.mtx:4: .*finite/],
    [market('coordinate real general', '2 2 1\n0 1 1\n'), /count from 1/],
    [market('coordinate real general', '2 2 2\n1 1 1\n'), /declares 2 entries, and the file has only 1/],
    [market('coordinate real general', '2000000000 2 1\n'), /limit of 50,000,000/],
  ])('a bad one is refused (%#)', async (path, message) => {
    await expect(readMatrix(path)).rejects.toThrow(message);
  });
});
