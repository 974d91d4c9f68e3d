import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '@isogloss/core';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { memoryToBytes, readMemoryFile, tableToBytes } from '../src/browser.js';
import { openMemory, readDictionary, writeMemory, writeTable } from '../src/index.js';
import { Spool } from '../src/read/spool.js';
import { pluralForm } from '../src/readers/po/plural-forms.js';
import { enFr, file, folder, pairs, utf16, withNotes } from './helpers.js';

const tuv = (language, text, more = '') => `<tuv xml:lang="${language}">${more}<seg>${text}</seg></tuv>`;
const tmx = (...units) =>
  `<tmx version="1.4"><header srclang="en"/><body>\n${units.map((unit) => `<tu>${unit}</tu>\n`).join('')}</body></tmx>`;
const xliff = (...units) =>
  `<xliff version="1.2"><file source-language="en" target-language="fr"><body>${units.join('\n')}</body></file></xliff>`;
const inLanguage = (target) => ({ languages: { source: 'en', target } });

/** The path of the converted file, and the notes. */
async function convert(paths, extension, reading = {}, writing = {}) {
  const [options, notes] = withNotes(reading);
  const output = join(folder(), `out.${extension}`);
  const memory = await openMemory(paths, options);
  await writeMemory(memory, { output, note: options.note, ...writing }).finally(memory.close);
  return [output, notes];
}

const textOf = (path) => readFileSync(path, 'utf8');

async function cellsOf(path, options) {
  const units = [...(await openMemory(path, options)).parts()].flatMap(({ unit }) => unit ?? []);
  return units.map(({ cells }) => Object.fromEntries(Object.entries(cells).filter(([, value]) => value)));
}

const WORDS = [
  '=1+1',
  '&amp;',
  '&lt;b&gt;',
  '"',
  "'",
  '_x000D_',
  '__proto__',
  'é',
  '打',
  '😀',
  '\t',
  '\n',
  ' ',
  '007',
  ';',
];

function generator(seed) {
  const random = seededRandom(seed);
  const pick = (items) => items[random.integer(items.length)];
  const some = (most, make) => Array.from({ length: random.integer(most + 1) }, (_, at) => make(at)).join('');
  const words = () => `${some(3, () => pick(WORDS))}w${some(2, () => pick(WORDS))}`;
  return { pick, some, words };
}

function randomTmx(seed) {
  const { pick, some, words } = generator(seed);
  const code = (at) =>
    pick([
      `<bpt i="${at + 1}" x="${at + 1}" type="bold">&lt;b&gt;</bpt>${words()}<ept i="${at + 1}">&lt;/b&gt;</ept>`,
      `<ph x="${at + 1}" type="lb">&lt;br&gt;</ph>${words()}`,
      `<it pos="end" x="${at + 1}">}</it>`,
    ]);
  const types = [
    'x-client',
    'client',
    'x-id',
    'x-de',
    'x-note',
    'x-__proto__',
    'x-source',
    'x-target.lang',
    'x-a b#2',
  ];
  const metadata = () =>
    some(2, () => pick([`<note>${words()}</note>`, `<prop type="${pick(types)}">${words()}</prop>`]));
  const variant = (language) => tuv(language, words() + some(2, code), metadata());
  const unit = (at) =>
    `<!-- ${at} --><tu${pick(['', ' tuid="a"', ' tuid="007" changeid="me"'])}>${metadata()}${variant('en-US')}${variant('fr')}${some(2, () => variant(pick(['de', 'id', 'x-own'])))}</tu>\r\n`;
  return `<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4"><header srclang="en-US"><note>n</note></header><body>${unit(0)}${some(5, unit)}</body></tmx>\n`;
}

function randomXliff(seed) {
  const { pick, some, words } = generator(seed);
  const text = () => words() + some(1, () => `<g id="1">${words()}</g><x id="2"/>`);
  const marked = (count) =>
    Array.from({ length: count }, (_, at) => `<mrk mtype="seg" mid="${at}">${pick(['', text()])}</mrk>`).join(
      ' ',
    );
  const unit = (at) =>
    pick([
      `<trans-unit id="${at}"><source>${text()}</source></trans-unit>`,
      `<group id="g"><trans-unit id="${at}" o:own="1"><source>${text()}</source><target>${text()}</target><note>n</note></trans-unit></group>`,
      `<trans-unit id="${at}"><source>s</source><seg-source>${marked(3)}</seg-source><target>${marked(2)}</target><sdl:seg id="0" conf="Draft"/></trans-unit>`,
    ]);
  return xliff(unit(9), some(6, unit));
}

const SEEDS = Array.from({ length: 15 }, (_, seed) => seed);

describe('in its own format, a memory comes back as it was', () => {
  test.each([
    ['tmx', randomTmx],
    ['xlf', randomXliff],
  ])('%s', async (extension, make) => {
    for (const seed of SEEDS) {
      const [output, notes] = await convert(file(`a.${extension}`, make(seed)), extension);
      expect([textOf(output), notes]).toEqual([make(seed), []]);
    }
  });

  test('in UTF-8, and without a unit that was rejected', async () => {
    const units = [tuv('en', 'a&#1;') + tuv('fr', 'b'), tuv('en', 'summer') + tuv('fr', 'été')];
    const declared = (encoding, xml) => `<?xml version="1.0" encoding="${encoding}"?>${xml}`;
    const [output] = await convert(file('a.tmx', utf16(declared('UTF-16', tmx(...units)))), 'tmx', {
      onError: 'skip',
    });
    expect(textOf(output)).toBe(declared('UTF-8', tmx(units[1])));
  });

  test('without any of its units, XLIFF keeps the sources of the segments that share one', async () => {
    for (const seed of SEEDS) {
      const memory = await readMemoryFile('a.xlf', strToU8(randomXliff(seed)));
      const parts = () => [...memory.parts()].filter(({ unit }) => unit === undefined);
      const [{ bytes }] = await memoryToBytes({ ...memory, parts }, 'xliff');
      expect(await pairs(file('a.xlf', bytes))).toEqual([]);
    }
  });
});

describe('between formats', () => {
  test.each(['xlsx', 'csv', 'jsonl', 'parquet'])(
    'TMX keeps all of its units through %s',
    async (extension) => {
      for (const seed of SEEDS) {
        const original = file('a.tmx', randomTmx(seed));
        const [table, notes] = await convert(original, extension);
        const [back] = await convert(table, 'tmx');
        expect(await cellsOf(back), `seed ${seed}`).toEqual(await cellsOf(original));
        expect(notes).toEqual(["The output's format cannot hold: headers with notes or properties (1)."]);
      }
    },
  );

  test('XLIFF keeps the two languages of a TMX with their tags and properties, and the rest is counted', async () => {
    const shared = (cells) =>
      Object.fromEntries(
        Object.entries(cells).filter(([column]) => !/^(id$|state$|de\b|lang:)/.test(column)),
      );
    for (const seed of SEEDS) {
      const original = file('a.tmx', randomTmx(seed));
      const [converted, notes] = await convert(original, 'xlf');
      const before = await cellsOf(original);
      expect((await cellsOf(converted)).map(shared), `seed ${seed}`).toEqual(before.map(shared));
      const inGerman = before.filter(({ de }) => de).length;
      if (inGerman > 0) expect(notes[0]).toContain(`texts in de (${inGerman})`);
    }
  });

  test('a draft stays one where the format can say so, and is otherwise left out', async () => {
    const po = file('fr.po', '#, fuzzy\nmsgid "guess"\nmsgstr "peut-être"\n\nmsgid "yes"\nmsgstr "oui"\n');
    const [viaXliff] = await convert(po, 'xlf', enFr);
    expect(textOf((await convert(viaXliff, 'po'))[0])).toContain('#, fuzzy\nmsgid "guess"');
    const [memory, notes] = await convert(viaXliff, 'tmx');
    expect([await pairs(memory), notes[0]]).toEqual([
      [['yes', 'oui']],
      expect.stringContaining('a draft (1)'),
    ]);
  });

  test("a vendor's XLIFF may keep its extension", async () => {
    const [output] = await convert(file('a.sdlxliff', randomXliff(0)), 'sdlxliff');
    expect(textOf(output)).toBe(randomXliff(0));
  });

  test('two documents become one unit, with a note', async () => {
    const [, notes] = await convert([file('a.html', '<p>a<p>b'), file('b.html', '<p>c<p>d')], 'tmx', enFr);
    expect(notes).toEqual([expect.stringContaining('isogloss segments')]);
  });

  test('a text that was edited in the table loses its tags, with a note', async () => {
    const [table] = await convert(
      file('a.tmx', tmx(tuv('en', 'big<ph>x</ph>') + tuv('fr', 'gros<ph>x</ph>'))),
      'tsv',
    );
    const [back, notes] = await convert(file('a.tsv', textOf(table).replace('gros', 'grand')), 'tmx');
    expect(textOf(back)).toMatch(/big<ph>x<\/ph>.*\n.*<seg>grand<\/seg>/);
    expect(notes[0]).toContain('inline tags of 1 text');
  });

  test('properties go to the header, and to each unit that lacks its own', async () => {
    const table = file('a.tsv', 'source\ttarget\tclient\na\tb\tOld\nc\td\t\n');
    const properties = { date: '2025-03-31', author: 'Kim', client: 'Acme' };
    const [output] = await convert(table, 'tmx', enFr, { properties });
    expect(textOf(output)).toMatch(/<header .*creationdate="20250331T000000Z" creationid="Kim">/);
    expect((await cellsOf(output)).map(({ client, creationid }) => [client, creationid])).toEqual([
      ['Old', 'Kim'],
      ['Acme', 'Kim'],
    ]);
    await expect(convert(table, 'tmx', enFr, { properties: { date: '2025-02-30' } })).rejects.toThrow(
      /not a date/,
    );
  });

  test.each(['tmx', 'xliff', 'xlsx', 'csv'])(
    '%s has the same bytes in memory as in a file',
    async (format) => {
      const table = {
        columns: ['source', 'target', 'score'],
        rows: [{ source: '=a', target: 'é', score: 0.5 }],
        ...enFr,
      };
      const output = join(folder(), 'out');
      await writeTable(table, { output, format });
      expect(Buffer.from((await tableToBytes(table, format))[0].bytes)).toEqual(readFileSync(output));
    },
  );
});

describe('readers', () => {
  test('a code for a break parts words, and one for a format does not', async () => {
    const texts = [
      'a<ph>&lt;br/&gt;</ph>b',
      'a <ph type="lb"/>b',
      'a<ph>\\line </ph>b',
      'a<ph>&lt;b&gt;</ph> b',
    ];
    const read = await pairs(file('a.tmx', tmx(...texts.map((text) => tuv('en', text) + tuv('fr', 'x')))));
    expect(read.map(([source]) => source)).toEqual(texts.map(() => 'a b'));
  });

  test("sdlxliff gives each of a paragraph's confirmed segments", async () => {
    const marked = (...texts) =>
      texts.map((text, at) => `<mrk mtype="seg" mid="${at}">${text}</mrk>`).join(' ');
    const unit = `<trans-unit id="u"><source>A B C D</source><seg-source>${marked('A', 'B', 'C', 'D')}</seg-source><target>${marked('a', 'b', 'c', '')}</target>
      <sdl:seg-defs><sdl:seg id="0" conf="Draft"/><sdl:seg id="1" conf="Translated"/><sdl:seg id="2" conf="RejectedSignOff"/></sdl:seg-defs></trans-unit>`;
    const [options, notes] = withNotes();
    expect(await pairs(file('a.sdlxliff', xliff(unit)), options)).toEqual([['B', 'b']]);
    expect(notes.join()).toMatch(/1 as a draft.*1 as rejected.*1 as untranslated/);
  });

  test('two scripts of a language are never mixed, in a file or in a folder', async () => {
    const [simple, traditional] = [tuv('zh-CN', '开'), tuv('zh-TW', '開')].map(
      (text) => tuv('en', 'open') + text,
    );
    for (const path of [
      file('a.tmx', tmx(simple, traditional)),
      folder({ 'a.tmx': tmx(simple), 'b.tmx': tmx(traditional) }),
    ]) {
      const [options, notes] = withNotes(inLanguage('zh'));
      expect(await pairs(path, options)).toEqual([['open', '开']]);
      expect(notes.join()).toContain('zh-CN is preferred to zh-TW');
    }
  });

  test('several memories are one, without those in other languages', async () => {
    const path = folder({
      'a.tmx': tmx(tuv('en', 'a') + tuv('fr', 'un')),
      'b/de.po': 'msgid ""\nmsgstr "Language: de\\n"\n\nmsgid "b"\nmsgstr "zwei"\n',
      'c.csv': 'fr,en\ntrois,c\n',
      'd.tmx': tmx(tuv('en', 'd') + tuv('fr', 'quatre')),
    });
    expect((await pairs(path, enFr)).map(([source]) => source)).toEqual(['a', 'c', 'd']);
    const [joined] = await convert([join(path, 'a.tmx'), join(path, 'd.tmx')], 'tmx');
    expect(textOf(joined)).toBe(tmx(tuv('en', 'a') + tuv('fr', 'un'), tuv('en', 'd') + tuv('fr', 'quatre')));
  });

  test('a plural rule is read as C reads it', () => {
    const russian =
      'nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);';
    const rules = new Intl.PluralRules('ru');
    for (let n = 0; n < 130; n++)
      expect(pluralForm(russian, n)).toBe(['one', 'few', 'many'].indexOf(rules.select(n)));
    for (const rule of ['EXPRESSION', '(n', 'n n', 'process.exit()', '('.repeat(9999)])
      expect(pluralForm(`plural=${rule}`, 1)).toBeUndefined();
  });

  test('PO takes the forms that its rule names, and octal escapes as bytes', async () => {
    const po = String.raw`msgid ""
msgstr "Language: fr\nPlural-Forms: nplurals=3; plural=n==0 ? 0 : n==1 ? 1 : 2;\n"

msgid "one"
msgid_plural "many"
msgstr[0] "aucun"
msgstr[1] "caf\303\251"
msgstr[2] ""
"plusieurs"
`;
    const [options, notes] = withNotes(inLanguage('de'));
    expect(await pairs(file('a.po', po), options)).toEqual([
      ['one', 'café'],
      ['many', 'plusieurs'],
    ]);
    expect(notes[0]).toContain('"fr"');
    expect(textOf((await convert(file('a.po', po), 'po'))[0])).toBe(po);
    const [memory, remarks] = await convert(file('a.po', po), 'tmx');
    expect(textOf(memory)).toContain('srclang="en"');
    expect(remarks.join()).toMatch(/taken to be in English.*a singular and its plural \(1\)/);
  });

  test('an OPUS archive gives its two files, in the order that is asked for', async () => {
    const files = {
      README: 'x',
      'Books.en-fr.en': 'a\nb\n',
      'Books.en-fr.fr': 'é\nd\n',
      'Books.en-fr.ids': '1\n2\n',
    };
    const archive = (more) =>
      file(
        'en-fr.txt.zip',
        zipSync(
          Object.fromEntries(
            Object.entries({ ...files, ...more }).map(([name, text]) => [name, strToU8(text)]),
          ),
        ),
      );
    expect(await pairs(archive(), { languages: { source: 'fr', target: 'en' } })).toEqual([
      ['é', 'a'],
      ['d', 'b'],
    ]);
    await expect(pairs(archive({ 'Books.en-fr.fr': 'é\n' }))).rejects.toThrow(/same number of lines/);
    await expect(pairs(file('a.zip', 'PK'))).rejects.toThrow(/damaged/);
    await expect(pairs(file('a.parquet', 'PAR1'))).rejects.toThrow(/damaged/);
  });

  test.each([
    ['glossary.txt', '# Glossary\npump\tpompe\tsee ISO 17769\nvalve\tvanne\n'],
    ['glossary.tab', '# Glossary\nvalve\tvanne\npump\tpompe\tsee ISO 17769\n'],
    ['terms.csv', 'French (France),English (US)\npompe,pump\nvanne,valve\n'],
    [
      'terms.tbx',
      `<tbx xml:lang="en"><text><body>${[
        ['pump', 'pompe'],
        ['valve', 'vanne'],
      ].map(
        ([en, fr]) => `<conceptEntry><langSec xml:lang="fr"><termSec><term>${fr}</term></termSec>
          <termSec><term>old</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></termSec></langSec>
          <langSec xml:lang="en"><termSec><term>${en}</term></termSec></langSec></conceptEntry>`,
      )}</body></text></tbx>`,
    ],
  ])('the glossary %s', async (name, content) => {
    const { source, target } = await readDictionary(file(name, content), enFr);
    expect(source.map((word, at) => `${word} ${target[at]}`).sort()).toEqual(['pump pompe', 'valve vanne']);
  });
});

test('a spool gives back, each time, what no longer fits in memory', () => {
  const spool = new Spool();
  const items = Array.from({ length: 25 }, (_, at) => `${at}é\ud800`.padEnd(400_000));
  for (const item of items) spool.push(item);
  for (const _ of [1, 2])
    expect([...spool].every((item, at) => item === items[at]) && [...spool].length).toBe(25);
  spool.close();
});
