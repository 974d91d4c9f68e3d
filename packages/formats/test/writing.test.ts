import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  checkWritable,
  printable,
  readDictionary,
  readLinks,
  readMatrix,
  readStored,
  storedTypeOf,
  writeFileAtomic,
  writeNpy,
  writeStored,
  writeTable,
} from '../src/index.js';
import { decodeStored, encodeStored } from '../src/stored/index.js';
import { all, enFr, file, folder, pairs } from './helpers.js';

const PIECES = [
  'a',
  'é',
  '日',
  '😀',
  ' ',
  '"',
  "'",
  ',',
  ';',
  '=',
  '-',
  '@',
  '(',
  '<b>',
  '&amp;',
  ']]>',
  '\\',
  '\u2028',
  '__proto__',
];
const textOf = (...more) =>
  fc.string({ unit: fc.constantFrom(...PIECES, ...more), maxLength: 8 }).filter((text) => text.trim() !== '');

async function written(table, format) {
  const output = join(folder(), 'out');
  await writeTable({ ...enFr, columns: Object.keys(table.rows[0]), ...table }, { format, output });
  return readFileSync(output, 'utf8');
}

describe('what is written reads back the same', () => {
  test.each([
    ['a.jsonl.gz', textOf('\t', '\n', '\r', '\0', '\ud800')],
    ['a.tmx', textOf('\t', '\n', '\r')],
    ['a.csv', textOf('\t', '\n')],
    ['a.tsv', textOf('\n')],
    ['a.tsv', textOf('\t', '\r')],
    ['a.tsv', textOf('\t', '\n'), { name: 'tsv', quotes: 'always' }],
  ])('%s (%#)', async (name, text, format = undefined) => {
    const output = join(folder(), name);
    const property = fc.asyncProperty(fc.array(fc.tuple(text, text), { maxLength: 12 }), async (texts) => {
      const rows = texts.map(([source, target]) => ({ source, target }));
      await writeTable({ ...enFr, columns: ['source', 'target'], rows }, { output });
      expect(await pairs(output, { ...enFr, format })).toEqual(texts);
    });
    await fc.assert(property, { numRuns: 40 });
  });

  test.each(['a.tsv', 'a.csv', 'a.jsonl'])('links in %s', async (name) => {
    const output = join(folder(), name);
    const id = textOf().map((text) => text.trim());
    const score = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
    const property = fc.asyncProperty(
      fc.array(fc.record({ source: id, target: id, score })),
      async (links) => {
        const rows = links.map(({ source, target, score }) => ({
          source_id: source,
          target_id: target,
          score,
        }));
        await writeTable({ columns: ['source_id', 'target_id', 'score'], rows }, { output });
        expect(await all(readLinks(output))).toEqual(links);
      },
    );
    await fc.assert(property, { numRuns: 20 });
  });

  test('two parallel files stay parallel whatever the texts hold', async () => {
    const output = join(folder(), 'corpus');
    const rows = [
      { source: 'a\r\nb\u2028c', target: '' },
      { source: 'd', target: 'e\tf' },
    ];
    await writeTable(
      { ...enFr, columns: ['source', 'target'], rows },
      { format: 'parallel', output: `${output}.gz` },
    );
    expect(await pairs([`${output}.en.gz`, `${output}.fr.gz`])).toEqual([
      ['a b c', ''],
      ['d', 'e f'],
    ]);
  });

  test('a Moses table and a matrix', async () => {
    const path = folder();
    const rows = [{ source: 'cat', target: 'chat', probability: 0.5 }];
    await writeTable({ columns: Object.keys(rows[0]), rows }, { output: `${path}/lex.f2e` });
    expect(readFileSync(`${path}/lex.f2e`, 'utf8')).toBe('chat cat 0.5\n');
    expect(await readDictionary(`${path}/lex.f2e`)).toMatchObject({ source: ['cat'], target: ['chat'] });

    const values = Float32Array.from({ length: 100_003 }, (_, i) => i / 7).subarray(3);
    await writeNpy(`${path}/a.npy`, { kind: 'dense', rows: 1000, columns: 100, values });
    const read = await readMatrix(`${path}/a.npy`);
    expect(read.rows === 1000 && read.values.every((value, i) => value === values[i])).toBe(true);
    await writeTable(
      { columns: ['id', 'x', 'y'], rows: [{ id: 'a', x: 1, y: 2 }] },
      { output: `${path}/b.npy` },
    );
    expect((await readMatrix(`${path}/b.npy`)).values).toEqual(Float32Array.of(1, 2));
  });
});

describe('result formats', () => {
  const columns = ['source_id', 'target_id', 'score'];
  const aligned = {
    columns,
    rows: [{ source_id: '=a\tb', target_id: '-c', score: -0.5, source_index: 0, target_index: 4 }],
  };

  test.each([
    ['tsv', aligned, 'source_id\ttarget_id\tscore\n"\'=a\tb"\t-c\t-0.5\n'],
    [{ name: 'tsv', header: false, guard: false }, aligned, '"=a\tb"\t-c\t-0.5\n'],
    ['csv', aligned, 'source_id,target_id,score\n"\'=a\tb",\'-c,-0.5\n'],
    ['jsonl', aligned, '{"source_id":"=a\\tb","target_id":"-c","score":-0.5}\n'],
    ['wmt16', aligned, '=a%09b\t-c\n'],
    ['bitextor', aligned, 'mt_doc_aligner_score\tidx_translated\tidx_trg\n-0.5\t1\t5\n'],
    [
      'trec',
      { rows: [{ query_id: 'q 1', document_id: 'd', rank: 1, score: 0.5 }] },
      'q%201 Q0 d 1 0.5 isogloss\n',
    ],
    ['tsv', { columns: ['constructor', 'a'], rows: [{ a: 1 }] }, 'constructor\ta\n\t1\n'],
  ])('%j', async (format, table, text) => {
    expect(await written(table, format)).toBe(text);
  });

  test('a result that does not fit its format, or holds NaN, is refused', async () => {
    await expect(written(aligned, 'tmx')).rejects.toThrow(/needs the columns source, target.*--segments/);
    await expect(written({ rows: [{ score: Number.NaN }] }, 'jsonl')).rejects.toThrow(
      /NaN in its column "score"/,
    );
  });

  test('control characters are made harmless', async () => {
    expect(printable('a\u001b[2J\r\u009b\u202e\tb\n')).toBe('a\\u001b[2J\\u000d\\u009b\\u202e\tb\n');
    expect(await written({ rows: [{ source: 'a\0\ud800', target: 'b' }] }, 'tmx')).toContain(
      '<seg>a  </seg>',
    );
  });
});

describe('output is whole or absent', () => {
  const built = new URL('../dist/index.js', import.meta.url).href;
  const node = (code) => ['--input-type=module', '-e', `import * as formats from '${built}'; ${code}`];
  const shell = (command, code) =>
    spawnSync('sh', ['-c', command, process.execPath, ...node(code)], { encoding: 'utf8' });

  test('a failure leaves the older file, and no draft', async () => {
    const path = file('out.tsv', 'older');
    async function* failing() {
      yield 'x'.repeat(1 << 20);
      throw new Error('halfway');
    }
    await expect(writeFileAtomic(path, failing())).rejects.toThrow('halfway');
    expect([readdirSync(join(path, '..')), readFileSync(path, 'utf8')]).toEqual([['out.tsv'], 'older']);
  });

  test('a link is written through, and permissions are kept', async () => {
    const path = folder();
    writeFileSync(`${path}/real`, 'older', { mode: 0o600 });
    symlinkSync('real', `${path}/link`);
    symlinkSync('new', `${path}/dangling`);
    await Promise.all([writeFileAtomic(`${path}/link`, 'a'), writeFileAtomic(`${path}/dangling`, 'b')]);
    expect([readFileSync(`${path}/real`, 'utf8'), readFileSync(`${path}/new`, 'utf8')]).toEqual(['a', 'b']);
    expect([lstatSync(`${path}/link`).isSymbolicLink(), statSync(`${path}/real`).mode & 0o777]).toEqual([
      true,
      0o600,
    ]);
  });

  test('a path that will not do is known beforehand', () => {
    expect(() => checkWritable(`${folder()}/none/out`)).toThrow(/cannot be written: no such file/);
    expect(() => checkWritable(folder())).toThrow(/it is a folder/);
  });

  test.runIf(existsSync('/dev/full'))('a full disk is named', async () => {
    await expect(writeFileAtomic('/dev/full', 'x')).rejects.toThrow(/no space left.*Free some space/);
  });

  test('Ctrl-C leaves the older file, and no draft', async () => {
    const path = file('out.tsv', 'older');
    const child = spawn(
      process.execPath,
      node(`await formats.writeFileAtomic(${JSON.stringify(path)}, (async function* () {
        yield 'x'.repeat(1 << 20);
        console.log('writing');
        await new Promise((done) => setTimeout(done, 60_000));
      })());`),
    );
    await once(child.stdout, 'data');
    child.kill('SIGINT');
    expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
    expect([readdirSync(join(path, '..')), readFileSync(path, 'utf8')]).toEqual([['out.tsv'], 'older']);
  });

  test('gzip may come from a pipe, and `| head` ends the writing quietly', () => {
    const { stdout, stderr } = shell(
      `echo '{"text":"piped"}' | gzip | "$0" "$@" | head -n 2`,
      `async function* rows() { for await (const row of formats.readDocuments('-')) for (;;) yield row; }
       await formats.writeTable({ columns: ['text'], rows: rows() }, { output: '/dev/stdout' });
       console.error('done');`,
    );
    expect([stdout, stderr]).toEqual(['text\npiped\n', 'done\n']);
  });
});

describe('stored files', () => {
  const model = { type: 'model', version: 2 };
  const state = {
    weights: { kind: 'dense', rows: 2, columns: 3, values: Float32Array.of(1, 2, 3, 4, 5, 6) },
    bytes: Int8Array.of(-1, 1, 2),
    parts: [Float64Array.of(Math.PI), { offsets: Int32Array.of(7) }],
    words: Array.from({ length: 300 }, (_, i) => ['__proto__', 'é\n', '\ud800'][i % 3]),
  };

  test('any state comes back as it was', async () => {
    const key = fc.constantFrom(
      'a',
      '0',
      'a.0',
      '',
      '__proto__',
      'constructor',
      '__metadata__',
      'state.json',
      'values',
    );
    const { stored, tree } = fc.letrec((tie) => ({
      stored: fc.oneof(
        { maxDepth: 3 },
        fc.oneof(fc.constant(null), fc.boolean(), fc.integer(), fc.string({ unit: 'binary' })),
        fc.oneof(fc.float32Array(), fc.float64Array(), fc.int32Array(), fc.int8Array(), fc.uint8Array()),
        fc.string().map((word) => Array(300).fill(word)),
        fc.array(tie('stored'), { maxLength: 3 }),
        tie('tree'),
      ),
      tree: fc.array(fc.tuple(key, tie('stored')), { maxLength: 4 }).map(Object.fromEntries),
    }));
    const shown = (value) =>
      JSON.stringify(value, (_, item) =>
        ArrayBuffer.isView(item) ? `${item[Symbol.toStringTag]} ${item}` : item,
      );
    const property = fc.asyncProperty(tree, stored, async (rest, extra) => {
      const given = { ...rest, extra };
      const read = await decodeStored(await encodeStored({ ...model, state: given }), model);
      expect(shown(read.state)).toBe(shown(given));
    });
    await fc.assert(property);
  });

  test('the layout is that of safetensors, and tensors share one buffer', async () => {
    const path = join(folder(), 'model');
    const checksum = await writeStored(path, { ...model, state });
    const bytes = readFileSync(path);
    const start = 8 + Number(bytes.readBigUInt64LE());
    const { __metadata__, ...tensors } = JSON.parse(bytes.toString('utf8', 8, start));
    expect(__metadata__).toEqual({ format: 'isogloss', checksum, type: 'model', version: '2' });
    expect(tensors['weights.values']).toMatchObject({ dtype: 'F32', shape: [2, 3] });
    const [starts, ends] = [0, 1].map((end) =>
      Object.values(tensors).map((tensor) => tensor.data_offsets[end]),
    );
    expect([...starts, bytes.length - start]).toEqual([0, ...ends]);

    const read = await readStored(path, { type: 'model', version: 3 });
    expect(read).toEqual({ version: 2, state, checksum });
    expect(read.state.bytes.buffer).toBeInstanceOf(SharedArrayBuffer);
    expect(read.state.bytes.buffer).toBe(read.state.weights.values.buffer);
    expect([await storedTypeOf(path), await storedTypeOf(file('a', '{}'))]).toEqual(['model', undefined]);
  });

  test('a large one survives gzip, and a change in any of its blocks is seen', async () => {
    const values = Int32Array.from({ length: 1_200_000 }, (_, i) => i >> 4);
    const texts = Array.from({ length: 3000 }, (_, i) => `${i}`.repeat(200));
    const path = join(folder(), 'model.gz');
    await writeStored(path, { ...model, state: { values, texts } });
    const read = (await readStored(path, model)).state;
    expect([read.values.at(-1), read.texts]).toEqual([values.at(-1), texts]);
    const bytes = await encodeStored({ ...model, state: read });
    bytes[4_500_000] ^= 1;
    await expect(decodeStored(bytes, model)).rejects.toThrow(/checksum/);
  });

  test('each kind of wrong file has its own error', async () => {
    const bytes = await encodeStored({ ...model, state });
    const open = (content, expected = model) => readStored(file('m', content), expected);
    await expect(open(bytes.subarray(0, -1))).rejects.toThrow(/m: This model file is truncated/);
    await expect(open(bytes.with(-1, 0))).rejects.toThrow(/altered/);
    await expect(open(bytes, { type: 'model', version: 1 })).rejects.toThrow(/newer Isogloss/);
    await expect(open(bytes, { type: 'index', version: 1 })).rejects.toThrow(
      /Isogloss model file, where the index/,
    );
    await expect(open('{"source":"a","target":"b"}')).rejects.toThrow(/not an Isogloss model/);
    await expect(open('')).rejects.toThrow(/empty/);
  });

  test('any damage gives a clear error', async () => {
    const bytes = await encodeStored({ ...model, state });
    const at = fc.oneof(fc.nat(500), fc.nat(bytes.length - 1));
    const damaged = fc.oneof(
      fc.tuple(at, fc.integer({ min: 1, max: 255 })).map(([i, mask]) => bytes.with(i, bytes[i] ^ mask)),
      at.map((i) => bytes.slice(0, i)),
      at.map((i) => bytes.filter((_, j) => j !== i)),
      at.map((i) => Uint8Array.from([...bytes.subarray(0, i + 1), 32, ...bytes.subarray(i + 1)])),
    );
    const property = fc.asyncProperty(damaged, async (wrong) => {
      await expect(decodeStored(wrong, model)).rejects.toMatchObject({
        name: 'IsoglossError',
        code: 'input',
      });
    });
    await fc.assert(property, { numRuns: 400 });
  });

  test.each([Number.NaN, Number.POSITIVE_INFINITY, undefined, new Map()])(
    '%s cannot be saved',
    async (value) => {
      const list = [...Array(300).fill(0), value];
      await expect(encodeStored({ ...model, state: { list } })).rejects.toThrow(
        /"list\.300" cannot be saved/,
      );
    },
  );
});
