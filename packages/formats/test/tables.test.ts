import { gzipSync } from 'node:zlib';
import { createRegistry, definePlugin } from '@isogloss/core';
import { checkPlugin } from '@isogloss/core/testing';
import { describe, expect, test } from 'vitest';
import {
  createSkipList,
  formatPlugins,
  readDictionary,
  readLines,
  readLinks,
  readPairs,
} from '../src/index.js';
import { LIMITS } from '../src/limits.js';
import { all, documents, enFr, file, folder, pairs, utf16, withNotes } from './helpers.js';

const CLEAN = [
  ['Yes, he said "no".', 'Oui ; il a dit non.'],
  ['The summer', 'L’été'],
];
const CSV = 'source,target\n"Yes, he said ""no"".",Oui ; il a dit non.\nThe summer,L’été\n';
const TSV_ROWS = 'Yes, he said "no".\tOui ; il a dit non.\nThe summer\tL’été\n';
const jsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

describe('plugins', () => {
  test.each(formatPlugins.map((plugin) => [plugin.kind, plugin.name, plugin]))(
    '%s %s conforms',
    (_k, _n, plugin) => checkPlugin(plugin),
  );

  const careless = definePlugin('reader', {
    name: 'careless',
    create: () => ({
      extensions: ['.care'],
      async *documents(input) {
        for await (const { text } of input.lines()) yield { text: JSON.parse(text) };
      },
    }),
  });

  test('the kit refuses a reader that crashes and a writer that drops rows', async () => {
    await expect(checkPlugin(careless)).rejects.toThrow(/on a bad file/);
    const write = async function* () {
      yield 'header';
    };
    const lazy = definePlugin('writer', { name: 'lazy', create: () => ({ extensions: [], write }) });
    await expect(checkPlugin(lazy)).rejects.toThrow(/last row/);
  });

  test("another's reader is found by its extension, and its crash names the file", async () => {
    const registry = createRegistry([...formatPlugins, careless]);
    expect(await documents(file('a.care', '"x"\n'), { registry })).toEqual([{ id: '1', text: 'x' }]);
    await expect(documents(file('a.care', '{'), { registry })).rejects.toThrow(/a\.care: The reader failed/);
  });
});

describe('the same pairs, as people save them', () => {
  test.each([
    ['a.csv', CSV],
    ['a.CSV.gz', gzipSync(CSV)],
    ['windows.csv', `\ufeff${CSV.trimEnd().replaceAll('\n', '\r\n')}`],
    [
      'semicolons.csv',
      'Source;Target;\n"Yes, he said ""no"".";"Oui ; il a dit non.";\n;;\n\nThe summer;L’été;\n',
    ],
    ['title.csv', `sep=,\nOur glossary, 2024\n,\n${CSV}`],
    ['spaces.csv', 'source , target\n "Yes, he said ""no""." , Oui ; il a dit non.\nThe summer , L’été\n'],
    ['joined.csv', CSV.replace('The summer', '\ufeffsource,target\nThe summer')],
    ['headless.csv', CSV.slice(14)],
    ['codes.tsv', `EN-US\tfr_FR\n${TSV_ROWS}`],
    ['names.tsv', `English\tFrançais\n${TSV_ROWS}`],
    ['swapped.tsv', `fr\ten\n${CLEAN.map(([a, b]) => `${b}\t${a}\n`).join('')}`],
    ['headless.txt', TSV_ROWS],
    ['bars', CLEAN.map(([a, b]) => `${a}  ||| ${b} \n`).join('\n')],
    ['no-extension', jsonl(CLEAN.map(([source, target]) => ({ source, target })))],
    ['case.jsonl', jsonl(CLEAN.map(([Source, TARGET], id) => ({ id, Source, TARGET, label: null })))],
    ['hub.json', jsonl(CLEAN.map(([en, fr]) => ({ translation: { en, fr } })))],
  ])('%s', async (name, content) => {
    expect(await pairs(file(name, content), enFr)).toEqual(CLEAN);
  });

  test('other encodings are named in an error, and read with the option', async () => {
    const latin = file('a.csv', Buffer.from('source,target\nsummer,l\x92\xe9t\xe9\n', 'latin1'));
    await expect(pairs(latin)).rejects.toThrow(/a\.csv:2: .*--encoding/);
    expect(await pairs(latin, { encoding: 'windows-1252' })).toEqual([['summer', 'l’été']]);
    for (const bytes of [utf16(CSV), utf16(CSV).swap16()]) {
      for (const encoding of [undefined, 'utf-16', 'windows-1252'])
        expect(await pairs(file('a.csv', bytes), { encoding })).toEqual(CLEAN);
    }
    await expect(pairs(latin, { encoding: 'klingon' })).rejects.toMatchObject({ code: 'usage' });
  });

  test('options name the format and the columns', async () => {
    const path = file('a.jsonl', '__proto__,constructor,x\na,b,c\n');
    const columns = { source: 'constructor', target: '__proto__' };
    expect(await pairs(path, { format: 'csv', columns })).toEqual([['b', 'a']]);
    expect(await pairs(file('a.tsv', 'a\tb\tc\n'), { columns: { source: '3', target: '1' } })).toEqual([
      ['c', 'a'],
    ]);
    expect(await pairs(file('a.jsonl', '{"__proto__":"a","constructor":"b"}'), { columns })).toEqual([
      ['b', 'a'],
    ]);
  });

  test('"id" is a language where it is asked for as one', async () => {
    const languages = { source: 'en', target: 'id' };
    expect(await all(readPairs(file('a.csv', 'en,id\ncat,kucing\n'), { languages }))).toMatchObject([
      { id: '1', target: { text: 'kucing' } },
    ]);
  });

  test.each([
    ['a.csv', 'de,es\nein Hund,un perro\n', /no column or key "source" among "de", "es".*--columns/],
    ['a.csv', 'original,translation\na dog,un chien\n', /among "original", "translation"/],
    ['a.csv', 'Source,SOURCE,target\na,b,c\n', /More than one column/],
    ['a.csv', 'source,target\nyes, sir,oui\n', /a\.csv:2: The row has 3 cells/],
    ['a.csv', 'source,target\n"open,b\nc,d\n', /a\.csv:2: A quote is not closed/],
    ['a.csv', 'source,target\ra,b\rc,d\r', /end in CR alone/],
    ['a.csv', 'PK\x03\x04', /office file/],
    ['a.json', '[\n{"source":"a","target":"b"}\n]', /one JSON document/],
    ['a.jsonl', '{"source":"a","target":["b"]}', /:1: The value of "target"/],
    ['a.jsonl.gz', gzipSync('{"source":"a","target":"b"}\n').subarray(0, 30), /gzip data is truncated/],
    ['a.npy', 'x', /"npy" holds no pairs/],
  ])('an unclear %s gets a message that names the cause (%#)', async (name, content, message) => {
    await expect(pairs(file(name, content), enFr)).rejects.toThrow(message);
  });

  test('quotes in raw TSV are text, and in a spreadsheet’s TSV enclose cells', async () => {
    const raw = [
      ['"Hello there.', '« Bonjour.'],
      ['Bye."', 'Salut. »'],
      ['"Oh," he said', '"Oh'],
      ['"Half', 'moitié"'],
    ];
    expect(
      await pairs(file('a.tsv', `source\ttarget\n${raw.map((row) => row.join('\t')).join('\n')}`)),
    ).toEqual(raw);
    const quoted = 'source\ttarget\n"two\n\nlines"\t"a ""b""\tc"\n';
    expect(await pairs(file('a.tsv', quoted))).toEqual([['two\n\nlines', 'a "b"\tc']]);
    expect(await pairs(file('a.csv', 'source,target\n5" disk,"a, b"\n'))).toEqual([['5" disk', 'a, b']]);
  });
});

describe('lines and ids', () => {
  test('records end at LF only', async () => {
    const path = file('a.txt', '\ufeffa\u2028b\r\n\nc\rd\u0085e');
    expect(await all(readLines(path))).toEqual(['a\u2028b', '', 'c\rd\u0085e']);
    expect((await documents(path)).map(({ id }) => id)).toEqual(['1', '2', '3']);
  });

  test('lines and characters may straddle the chunks of a file', async () => {
    const lines = ['é'.repeat(300_001), '日本'.repeat(100_000), 'end'];
    expect(await all(readLines(file('a', lines.join('\r\n'))))).toEqual(lines);
  });

  test('numeric ids keep every digit, and reserved words are ids like any other', async () => {
    const ids = ['12345678901234567891', '12345678901234567892', '0', '"__proto__"', '"constructor"'];
    const read = await documents(file('a.jsonl', ids.map((id) => `{"id": ${id}, "text":"same"}\n`).join('')));
    expect(read.map(({ id }) => id)).toEqual(ids.map((id) => id.replaceAll('"', '')));
  });

  test('a repeated id is an error with both places', async () => {
    const path = file('a.csv', 'id,text\nx,one\ny,two\nx,three\n');
    await expect(documents(path)).rejects.toThrow(/a\.csv:4: The id "x" is already that of .*a\.csv:2/);
    await expect(documents(file('a.jsonl', '{"text":"a"}\n{"id":1,"text":"b"}'))).rejects.toThrow(/record 1/);
  });

  test('BUCC is known by its ids, and its quotes are text', async () => {
    expect(await documents(file('train.de', 'de-01\t"Au!"\n'))).toEqual([{ id: 'de-01', text: '"Au!"' }]);
  });

  test('a blank or skipped line never shifts parallel files', async () => {
    const sides = [
      file('a.en', Buffer.from('one\n\n\xff\nfour\n\xff', 'latin1')),
      file('a.fr', 'un\ndeux\ntrois\nquatre\ncinq'),
    ];
    expect(await pairs(sides, { onError: 'skip' })).toEqual([
      ['one', 'un'],
      ['', 'deux'],
      ['four', 'quatre'],
    ]);
    expect(await all(readLines(sides[0], { onError: 'skip' }))).toEqual(['one', '', '', 'four', '']);
    await expect(pairs([file('a.en', 'a\nb\nc\n'), file('a.fr', 'a\n')])).rejects.toThrow(
      /has 3 lines.*has 1 line\./,
    );
  });

  test('skipped records are counted and listed, and keep their numbers', async () => {
    const listed = `${folder()}/skipped.tsv`;
    const list = createSkipList(listed);
    const [options, notes] = withNotes({ onError: 'skip', onSkip: list.add });
    const path = file('a.jsonl', '{"text":"a"}\n\u001b[2J\n{"body":"b"}\n{"text":"d"}\n');
    expect((await documents(path, options)).map(({ id }) => id)).toEqual(['1', '4']);
    expect(notes).toEqual([`Skipped 2 as bad: ${path}:2, 3`]);
    expect(await list.save()).toBe(2);
    const rows = await all(readLines(listed));
    expect(rows.map((row) => row.split('\t')[1])).toEqual(['line', '2', '3']);
    expect(rows[1]).not.toContain('\u001b');
  });

  test('a stray quote costs only its own row', async () => {
    const path = file('a.csv', 'source,target\n"a,b\nc,d\n"e,1",f\n');
    expect(await pairs(path, { onError: 'skip' })).toEqual([
      ['c', 'd'],
      ['e,1', 'f'],
    ]);
  });
});

describe('limits', () => {
  test.each([
    ['a.txt', () => Buffer.alloc(LIMITS.recordBytes + 1, 'x'), /line is larger than the limit of 64 MiB/],
    ['a.txt.gz', () => gzipSync(Buffer.alloc(8 << 20, 'x')), /limit of 250 times/],
    ['a.jsonl', () => `{"text":${'['.repeat(5000)}`, /limit of 2000 levels/],
    ['a.jsonl', () => `{"text":[${'1,'.repeat(LIMITS.fields)}1]}`, /limit of 1,000,000 fields/],
    ['a.csv', () => `id,text\n${','.repeat(LIMITS.fields + 1)}`, /limit of 1,000,000 fields/],
    ['a.html', () => '<div>'.repeat(5000), /limit of 2000 levels/],
  ])('%s past one is refused, even when skipping (%#)', async (name, make, message) => {
    const reading = documents(file(name, make()), { onError: 'skip' });
    await expect(reading).rejects.toMatchObject({ code: 'limit', message: expect.stringMatching(message) });
  });

  test('brackets inside a string are not nesting', async () => {
    const text = '[{\\"'.repeat(3000);
    expect(await documents(file('a.jsonl', jsonl([{ text }])))).toEqual([{ id: '1', text }]);
  });
});

describe('links', () => {
  const plain = { source: 'a', target: 'b' };
  test.each([
    [
      'r.tsv',
      'source_id\ttarget_id\tscore\tdecision\na\tb\t0.5\tyes\n',
      { ...plain, score: 0.5, decision: 'yes' },
    ],
    ['r.csv', 'Score;Source ID;Target ID\n0,5;a;b\n', { ...plain, score: 0.5 }],
    ['r.tsv', 'a\tb\t5e-1\n', { ...plain, score: 0.5 }],
    ['r.tsv', 'a\tb\tno\n', { ...plain, decision: 'no' }],
    ['r.jsonl', '{"source_id":"a","target_id":"b","score":0.5}', { ...plain, score: 0.5 }],
    ['expected', 'a\tb\n', plain],
    ['gold.txt', 'a b\n', plain],
    ['train.gold', 'de-1\ten-2\n', { source: 'de-1', target: 'en-2' }],
    ['run', 'a Q0 b 1 0.5 tag\n', { ...plain, score: 0.5 }],
    [
      'docalign',
      'mt_doc_aligner_score\tidx_translated\tidx_trg\n0.5\t1\t2\n',
      { source: '1', target: '2', score: 0.5 },
    ],
  ])('%s (%#)', async (name, content, link) => {
    expect(await all(readLinks(file(name, content)))).toEqual([link]);
  });

  test.each(['NaN', '1,250'])('a score of %s is refused', async (score) => {
    await expect(all(readLinks(file('r.tsv', `a\tb\t${score}\nc\td\t1\n`)))).rejects.toThrow(
      /:1: .*not a number/,
    );
  });
});

describe('dictionaries', () => {
  const words = { source: ['cat', '__proto__'], target: ['chat', 'constructor'] };
  const table = { ...words, targetGivenSource: Float32Array.of(0.5, 0.25) };
  test.each([
    ['muse.txt', 'cat chat\n\n__proto__ constructor\n', words],
    ['words.txt', 'source target\ncat chat\n__proto__ constructor', words],
    ['words.csv', 'cat;chat\n__proto__;constructor', words],
    ['tagged.tsv', 'cat\tchat\tnoun\n__proto__\tconstructor\tnoun', words],
    ['tabs.txt', 'hot dog\tchien chaud\n', { source: ['hot dog'], target: ['chien chaud'] }],
    ['en-fr.dic', 'chat @ cat\nconstructor @ __proto__\n', words],
    ['three.txt', 'cat chat 0.5\n__proto__ constructor 0.25\n', table],
    ['lex.f2e', 'chat cat 0.5\nle NULL 0.1\nNULL the 0.1\nconstructor __proto__ 0.25\n', table],
    ['m.actual.t3.final', 'NULL le 0.1\ncat chat 0.5\n__proto__ constructor 2.5e-1\n', table],
    [
      'params',
      `<eps>\tle\t-1\ncat\tchat\t${Math.log(0.5)}\n__proto__\tconstructor\t${Math.log(0.25)}\n`,
      table,
    ],
    [
      'added.txt',
      'cat chat 0.5\n__proto__ constructor\n',
      { ...words, targetGivenSource: Float32Array.of(0.5, 1) },
    ],
    [
      'counts.txt',
      'a x 3\na y\n',
      { source: ['a', 'a'], target: ['x', 'y'], targetGivenSource: Float32Array.of(0.75, 0.25) },
    ],
  ])('%s', async (name, content, dictionary) => {
    expect(await readDictionary(file(name, content))).toEqual(dictionary);
  });

  test('a lexicon keeps both probabilities, also in reverse', async () => {
    const path = file(
      'lexicon',
      'source\ttarget\ttarget_given_source\tsource_given_target\ncat\tchat\t0.5\t0.25\n',
    );
    expect(await readDictionary(path, { reverse: true })).toEqual({
      source: ['chat'],
      target: ['cat'],
      targetGivenSource: Float32Array.of(0.25),
      sourceGivenTarget: Float32Array.of(0.5),
    });
  });

  test('GIZA++ numbers are looked up in the .vcb files', async () => {
    const numbers = '0 2 0.1\n2 3 0.5\n3 2 0.25\n';
    const giza = folder({
      'm.t3.final': numbers,
      'm.ti.final': '3 2 0.5\n',
      'm.trn.src.vcb': '2 cat 9\n3 __proto__ 1\n',
      'm.trn.trg.vcb': '2 constructor 1\n3 chat 9\n',
    });
    expect(await readDictionary(`${giza}/m.t3.final`)).toEqual(table);
    expect(await readDictionary(`${giza}/m.ti.final`)).toMatchObject({ source: ['chat'], target: ['cat'] });
    await expect(readDictionary(file('m.t3.final', numbers))).rejects.toThrow(
      /m\.trn\.src\.vcb is not beside/,
    );
  });

  test.each([
    ['table', 'le NULL 0.1\n', /Moses or from GIZA/],
    ['a.txt', 'cat chat\nhot dog saucisse\n', /a\.txt:2: .*with tabs/],
    ['a.txt', 'cat chat 0.5\ndog chien -1\n', /:2: The weight is negative/],
    ['lex.e2f', 'chat cat NaN\n', /:1: /],
  ])('an unclear %s is refused (%#)', async (name, content, message) => {
    await expect(readDictionary(file(name, content))).rejects.toThrow(message);
  });
});
