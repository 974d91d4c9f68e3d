import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defaultContext, defineMeasure, definePlugin, localExecutor } from '@isogloss/core';
import { samplePairs } from '@isogloss/core/testing';
import { pairedTTest } from '@isogloss/evaluation';
import {
  experimentJsonSchema,
  loadPlugins,
  planExperiment,
  readResults,
  runExperiment,
  standardRegistry,
} from '@isogloss/pipeline';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { contentHash } from '../src/jobs/content-hash.js';
import { diskStore } from '../src/jobs/disk-store.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const root = mkdtempSync(join(tmpdir(), 'isogloss-experiments-'));
afterAll(() => rmSync(root, { recursive: true }));

const newFolder = () => mkdtempSync(join(root, 'run-'));
const read = (folder, name) => readFileSync(join(folder, name), 'utf8');

function write(name, text, folder = newFolder()) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

// With most of each target cut off, methods make mistakes and so can be told apart.
const pairsFile = (pairs) =>
  write(
    'pairs.jsonl',
    pairs
      .map(({ source, target }) =>
        JSON.stringify({ source: source.text, target: target.text.split(' ', 4).join(' ') }),
      )
      .join('\n'),
  );

const pluginCode = (name, score) => `import { defineMeasure } from '@isogloss/core';
export default defineMeasure({ name: '${name}', score: ({ n11, n10, n01 }) => ${score} });`;

const pairs = samplePairs(100);
const base = {
  data: pairsFile(pairs),
  languages: ['en', 'fr'],
  split: { folds: 3 },
  metrics: ['mrr'],
  plots: [],
};

async function run(experiment, options = {}) {
  const output = options.output ?? newFolder();
  return {
    output,
    ...(await runExperiment({ ...base, ...experiment }, { context: defaultContext, ...options, output })),
  };
}

/** Passes inputs and outputs as copies, as any remote executor does, and dies after `lifetime` cells. */
function recordingExecutor({ lifetime = Infinity, plugins = [], context = defaultContext } = {}) {
  const local = localExecutor({ context, plugins });
  const inputs = [];
  let die = null;
  const died = new Promise((resolve) => {
    die = resolve;
  });
  const run = async (job, input) => {
    if (inputs.length === lifetime) return new Promise(die);
    inputs.push(input);
    return structuredClone(await local.run(job, structuredClone(input)));
  };
  return { ...local, run, inputs, died };
}

const filesIn = (folder) =>
  Object.fromEntries(
    readdirSync(folder)
      .filter((name) => name !== 'cache')
      .map((name) => [name, read(folder, name)]),
  );

describe('a run', () => {
  const methods = ['cca', { grid: { measure: ['mi'] } }];
  let unbroken = null;
  beforeAll(async () => {
    unbroken = filesIn((await run({ methods })).output);
  });

  test('that is cut off and resumed writes the same files as an unbroken one', async () => {
    const [output, dying, second] = [newFolder(), recordingExecutor({ lifetime: 3 }), recordingExecutor()];
    await Promise.race([run({ methods }, { output, executor: dying }), dying.died]);
    const planned = await planExperiment({ ...base, methods }, { output });
    expect(planned.filter(({ done }) => done)).toHaveLength(3);
    await run({ methods }, { output, executor: second });
    expect(second.inputs).toHaveLength(3);
    expect(filesIn(output)).toEqual(unbroken);
  });

  test('depends neither on the order and files of its pairs, nor on the cache, nor on threads', async () => {
    const data = [pairsFile(pairs.slice(30).reverse()), pairsFile(pairs.slice(0, 40))];
    const shuffled = await run({ methods, data }, { cacheMegabytes: 0, jobs: 2 });
    expect(filesIn(shuffled.output)).toEqual(unbroken);
  });

  test('fits and tunes the same whatever the test documents are', async () => {
    const experiment = { methods: ['cca', 'mi2-match2', 'fused'], dev: pairsFile(samplePairs(30, 1)) };
    const one = await run({ ...experiment, test: pairsFile(samplePairs(30, 2)) });
    const other = await run({ ...experiment, test: pairsFile(samplePairs(40, 3)) });
    expect(one.cells.map(({ details }) => details.fingerprint)).toEqual(Array(3).fill(expect.any(String)));
    expect(other.cells).toEqual(one.cells);
    expect(other.measurements).not.toEqual(one.measurements);
    const retuned = await run({
      ...experiment,
      dev: pairsFile(samplePairs(30, 4)),
      test: pairsFile(samplePairs(30, 2)),
    });
    for (const [at, { details }] of retuned.cells.entries())
      expect(details).not.toEqual(one.cells[at].details);
  });

  test('keeps the three sets of each fold apart, at 3:1:1', async () => {
    const executor = recordingExecutor();
    await run({ methods: ['lsi'], split: { folds: 5 } }, { executor });
    for (const { train, validation, test } of executor.inputs) {
      expect([train.length, validation.length, test.length]).toEqual([60, 20, 20]);
      expect(new Set([...train, ...validation, ...test].map(({ source }) => source.text)).size).toBe(100);
    }
  });

  test('tests significance over pairs, counting a pair once however many seeds tested it', async () => {
    const scores = [new Map(), new Map()];
    const local = localExecutor({ context: defaultContext, plugins: [] });
    const spy = async (job, input) => {
      const result = await local.run(job, input);
      const own = scores[input.settings.signals[0].dimensions === 1 ? 0 : 1];
      for (const [at, { id }] of input.test.entries())
        own.set(id, (own.get(id) ?? 0) + 0.5 / result.output.ranks.source[at]);
      return result;
    };
    const methods = [{ label: 'weak', dimensions: 1 }, 'cca'];
    const { summary, output } = await run({ methods, seeds: [0, 1] }, { executor: { ...local, run: spy } });
    const [weak, strong] = scores.map((own) => [...scores[0].keys()].map((id) => own.get(id)));
    const row = summary.find(({ method, part }) => method === 'cca' && part === 'forward');
    expect(row.p / (await pairedTTest(strong, weak)).p).toBeCloseTo(1, 6);
    expect(read(output, 'table.md')).toMatch(/\| cca \| \*\*0\.\d+\*\*\\\* \(/);
  });

  test('reports a failed cell, finishes the others, and tries it again', async () => {
    const plugins = [write('bad.js', pluginCode('bad', '{ throw new Error("broken"); }'))];
    const experiment = { methods: ['cca', { measure: 'bad' }, 'lsi'], plugins, split: { test: 0.3 } };
    const { cells, summary, output } = await run(experiment);
    expect(cells.map(({ error }) => error)).toEqual([
      undefined,
      expect.stringContaining('broken'),
      undefined,
    ]);
    expect([...new Set(summary.map(({ method }) => method))]).toEqual(['cca', 'lsi']);
    expect(read(output, 'report.html')).toContain('broken');
    const planned = await planExperiment({ ...base, ...experiment }, { output });
    expect(planned.map(({ done }) => done)).toEqual([true, false, true]);
  });

  test('shows a method that lacks a parameter under each of its values, and as a level', async () => {
    const { output } = await run({
      methods: ['cca', { method: 'lsi', grid: { dimensions: [2, 3] } }],
      split: { test: 0.3 },
      tables: [{ name: 'sizes', columns: ['dimensions'], only: { part: 'both' } }],
      plots: [{ name: 'sizes', x: 'dimensions', only: { part: 'both' } }],
    });
    expect(read(output, 'sizes.md')).toContain('| method | dimensions 2 | dimensions 3 |');
    expect(read(output, 'sizes.md')).toMatch(
      /\| cca \| (\*\*[\d.]+\*\*) \| \1 \|\n\| lsi \| 0\.\d+ \| 0\.\d+ \|/,
    );
    expect(read(output, 'sizes.svg').match(/<circle/g)).toHaveLength(2);
    expect(read(output, 'sizes.svg')).toContain('>cca<');
  });

  test('bolds the best and not the highest, names every row, and explains only what it shows', async () => {
    const rank = definePlugin('metric', { name: 'rank', create: () => ({ ofRank: (place) => place }) });
    const { tables } = await run(
      {
        methods: ['cca', { method: 'lsi', grid: { dimensions: [1, 2] } }],
        split: { test: 0.3 },
        metrics: ['rank'],
        tables: [{ name: 'ranks', columns: ['method'], only: { part: 'both' }, spread: 'deviation' }],
      },
      { registry: standardRegistry.with([rank]) },
    );
    const rows = [...tables.matchAll(/^\| (.*) \| (\S*\d\S*) \| (\S*\d\S*) \|$/gm)];
    expect(rows.map(([, label, cca, lsi]) => [label, cca.startsWith('**'), lsi.includes('*')])).toEqual([
      ['dimensions 1', true, false],
      ['dimensions 2', true, false],
    ]);
    expect(tables).not.toMatch(/^\| +\|/m);
    expect(tables).toMatch(/^Bold is the best of the methods in its row\.$/m);
  });

  test('bolds the lowest perplexity', async () => {
    const { summary, tables } = await run({
      task: 'translate',
      data: pairsFile(
        pairs.map((pair) => ({ ...pair, source: { text: pair.source.text.replace(/ \d+$/, '') } })),
      ),
      methods: [10, 40].map((count) => ({
        label: `${count} pairs`,
        method: 'word',
        frequentWords: { above: 1, pairs: count },
      })),
      split: { test: 0.3 },
      tables: [{ name: 'fit', only: { metric: 'perplexity' } }],
    });
    const [best, worst] = summary
      .filter(({ metric }) => metric === 'perplexity')
      .sort((a, b) => a.mean - b.mean);
    expect(best.mean).toBeLessThan(worst.mean);
    expect(tables.match(/\d+ pairs(?= +\| +\*\*)/g)).toEqual([best.method]);
  });

  test('explains the error bars of a plot that has them, and of no other', async () => {
    const plot = (spread) => ({ name: spread, x: 'method', only: { part: 'both' }, spread });
    const { output } = await run({
      methods: ['lsi'],
      split: { test: 0.3 },
      plots: ['interval', 'deviation', 'none'].map(plot),
    });
    expect(read(output, 'interval.svg')).toContain('Error bars are 95% bootstrap intervals.');
    // One cell has no deviation.
    for (const name of ['deviation.svg', 'none.svg']) expect(read(output, name)).not.toContain('Error bars');
  });

  test("removes the last run's tables, and none that the user has touched", async () => {
    const experiment = (...names) => ({
      methods: ['lsi'],
      split: { test: 0.3 },
      tables: names.map((name) => ({ name })),
    });
    const { output } = await run(experiment('old', 'edited'));
    write('edited.md', `Mine.\n${read(output, 'edited.md')}`, output);
    const notes = [];
    await run(experiment('new'), {
      output,
      context: { ...defaultContext, note: (note) => notes.push(note) },
    });
    expect(readdirSync(output).filter((name) => /\.(md|tex)$/.test(name))).toEqual([
      'edited.md',
      'new.md',
      'new.tex',
    ]);
    expect(notes.at(-1)).toMatch(/not from this run: edited\.md/);
  });

  test('keeps the commonest classes without looking at the test pairs', async () => {
    const labelled = (from, labels) =>
      write(
        'labelled.jsonl',
        [...labels]
          .map((label, at) =>
            JSON.stringify({
              label,
              source: pairs[from + at].source.text,
              target: pairs[from + at].target.text,
            }),
          )
          .join('\n'),
      );
    const { summary } = await run({
      task: 'classify',
      data: labelled(0, `${'a'.repeat(20)}${'b'.repeat(10)}`),
      test: labelled(30, `aa${'b'.repeat(30)}`),
      methods: [{ method: 'svm', classes: 1 }],
    });
    expect(new Set(summary.map(({ part }) => part))).toEqual(new Set(['all', 'a']));
  });

  test('on synthetic views finds that the true mask helps under noise', async () => {
    const shape = { latent: 10, features: 60, trainingPoints: 100, validationPoints: 50, testPoints: 50 };
    const { summary, output } = await run({
      task: 'synthetic',
      data: undefined,
      plots: undefined,
      methods: [{ label: 'masked {masked}', grid: { masked: [false, true], noise: [0.1, 1.5] }, ...shape }],
    });
    const [quiet, noisy, , masked] = summary.filter(({ part }) => part === 'both');
    expect(quiet.mean).toBeGreaterThan(0.95);
    expect(masked.gain).toBe(masked.mean - noisy.mean);
    expect(masked.gain).toBeGreaterThan(0.1);
    expect(read(output, 'plot-noise.svg')).toContain('data:synthetic|seeds:0|settings:');
  });
});

describe("a third party's measure", () => {
  const experiment = {
    methods: [{ grid: { measure: ['mi', 'overlap'], selector: ['match', 'relative'] } }],
    split: { test: 0.3 },
  };

  test('joins a grid, and an edit to it recomputes only what depends on it', async () => {
    const [folder, output] = [newFolder(), newFolder()];
    const plugins = [write('overlap.js', pluginCode('overlap', 'n11 / (n11 + n10 + n01)'), folder)];
    const before = await run({ ...experiment, plugins }, { output });
    expect(before.methods.map(({ method }) => method)).toEqual([
      'mi + match',
      'mi + relative',
      'overlap + match',
      'overlap + relative',
    ]);
    const stages = new Set(readdirSync(join(output, 'cache/stages')));

    write('overlap.js', pluginCode('overlap', '1 / n11'), folder);
    const executor = recordingExecutor({ plugins: await loadPlugins(plugins) });
    const after = await run({ ...experiment, plugins }, { output, executor });
    expect(executor.inputs.map(({ plugins }) => plugins[0].name)).toEqual(['overlap', 'overlap']);
    const changed = (key) =>
      after.summary.filter((row, at) => row[key] !== before.summary[at][key]).map(({ method }) => method);
    for (const key of ['mean', 'signature'])
      expect([...new Set(changed(key))]).toEqual(['overlap + match', 'overlap + relative']);
    const added = readdirSync(join(output, 'cache/stages')).filter((name) => !stages.has(name));
    const isCounts = (name) => name.startsWith('subspace-counts');
    expect([...stages].filter(isCounts)).toHaveLength(2);
    expect(added.filter(isCounts)).toEqual([]);
  });

  test('with no hash of its code is never taken from the cache', async () => {
    const output = newFolder();
    const meanWith = async (score) => {
      const registry = standardRegistry.with([defineMeasure({ name: 'overlap', score })]);
      return (await run({ ...experiment, methods: [{ measure: 'overlap' }] }, { output, registry }))
        .summary[0].mean;
    };
    expect(await meanWith(({ n11 }) => n11)).not.toBe(await meanWith(({ n11 }) => 1 / n11));
  });

  test('must be loaded by the worker itself', async () => {
    const plugins = [write('overlap.js', pluginCode('overlap', 'n11'))];
    const { cells } = await run({ ...experiment, plugins }, { executor: recordingExecutor() });
    expect(cells[2].error).toContain('has not loaded the measure "overlap"');
  });
});

describe('an experiment file', () => {
  const plan = (text) =>
    planExperiment(write('x.yaml', text), { data: [base.data], languages: { source: 'en', target: 'fr' } });

  test.each([
    ['methods: [cca]\nseed: 1', /x\.yaml:2: In seed: There is no such key.*seeds/],
    ['method: [cca]', /x\.yaml:1: In method: There is no such key/],
    [
      'methods:\n  - cca\n  - label: x\n    mesure: mi',
      /x\.yaml:4: In methods\[1\]\.mesure: There is no such key.*measure/,
    ],
    [
      'methods:\n  - label: x\n    subspace:\n      solvr: cca',
      /x\.yaml:4: In methods\[0\]\.subspace\.solvr: /,
    ],
    ['{"methods": ["cca"],\n\t"split": {"fold": 3}}', /x\.yaml:2: In split\.fold: There is no such key/],
    [
      'methods:\n  - cca\n  - grid: { measure: [mi, jacard] }',
      /x\.yaml:3: In methods\[1\]: There is no measure named "jacard"/,
    ],
    ['methods: [{ selector: { name: match, kk: 2 } }]', /has no option "kk"/],
    ['methods: [{ method: cca, grid: { k: [1] } }]', /Nothing uses the axis "k"/],
    ['methods: [{ label: x, dimensions: $d }]', /no axis "d"/],
    ['methods: [{ label: x, grid: { d: [$d] }, dimensions: $d }]', /defined by itself/],
    ['methods: [cca, cca]', /Two methods are called "cca"/],
    ['methods: [cca]\nbaseline: CCA', /x\.yaml:2: .*Labels: cca/],
    ['methods: [cca]\ntables: [{ name: t, columns: [size] }]', /The results have no "size"/],
    ['methods: [cca]\ntables: [{ name: ../t }]', /In tables\[0\]\.name: It cannot be/],
    ['methods: [cca]\nsplit: { test: 100 }', /100 pairs are too few/],
    ['methods: [{ method: cca, trainingPairs: 61 }]', /there are only 60/],
    ['version: 2\nrecipes: []', /version 2 of the format.*Upgrade/],
    ['methods: [cca', /x\.yaml:1: This is not valid YAML/],
    ['methods: &m [*m]', /An alias cannot be filled in/],
    ['', /map of keys/],
  ])('%j is refused with its cause', (text, message) => expect(plan(text)).rejects.toThrow(message));

  test('leaves out what needs a dictionary when there is none', async () => {
    const cells = await plan(
      'split: { test: 10 }\nmethods: [cca, { method: dictionary-match1, dictionary: true }]',
    );
    expect(cells).toEqual([
      { method: 'cca', parameters: {}, seed: 0, fold: 1, train: 90, validation: 0, test: 10, done: false },
    ]);
  });

  const examples = here('../../../examples/experiments/');

  test.each(['demo', 'figure-1', 'figure-2', 'figure-3a', 'figure-3b', 'table-1'])(
    '%s.yaml is valid',
    async (name) => {
      const options = {
        data: [base.data],
        languages: { source: 'en', target: 'fr' },
        dictionary: write('words.txt', 'en1 fr1\n'),
      };
      expect((await planExperiment(join(examples, `${name}.yaml`), options)).length).toBeGreaterThan(10);
    },
  );

  test('has the published JSON Schema', () => {
    expect(JSON.parse(read(examples, 'schema.json'))).toEqual(experimentJsonSchema());
  });
});

describe('version 1 of the formats', () => {
  const folder = here('fixtures/experiment-v1');

  test('results open whole', async () => {
    expect(await readResults(folder)).toEqual(JSON.parse(read(folder, 'results.json')));
  });

  test('an experiment runs the cells that it always did', async () => {
    const identity = ({ method, parameters, seed, fold }) => ({ method, parameters, seed, fold });
    const options = { output: newFolder(), data: [base.data], context: defaultContext };
    const { cells } = await runExperiment(join(folder, 'experiment.yaml'), options);
    expect(cells.filter(({ error }) => error !== undefined)).toEqual([]);
    expect(cells.map(identity)).toEqual((await readResults(folder)).cells.map(identity));
  });

  test('newer or damaged results are refused', async () => {
    const open = (text) => readResults(join(write('results.json', text), '..'));
    await expect(open('{"version": 2}')).rejects.toThrow('Upgrade');
    await expect(open('{"version": 1')).rejects.toThrow('damaged');
  });
});

describe('the cache', () => {
  test('tells apart values that look alike, and ignores the order of keys', () => {
    const values = [
      1,
      '1',
      [1],
      ['1'],
      ['a', 'b'],
      ['a,b'],
      [['a'], 'b'],
      null,
      Number.NaN,
      {},
      [],
      new Int32Array(1),
      new Float32Array(1),
      { a: { b: 1 } },
      { a: {}, b: 1 },
    ];
    expect(new Set(values.map(contentHash)).size).toBe(values.length);
    expect(contentHash({ a: 1, b: 2, c: undefined })).toBe(contentHash({ b: 2, a: 1 }));
  });

  test('returns tensors as they were, and a damaged entry as missing', () => {
    const folder = newFolder();
    const value = {
      terms: ['__proto__'],
      values: Float64Array.of(1 / 3, Number.NaN),
      bytes: Uint8Array.of(1),
      none: 0,
    };
    diskStore(folder).set('key', value);
    expect(diskStore(folder).get('key')).toEqual(value);
    const bytes = readFileSync(join(folder, 'key'));
    bytes[bytes.length >> 1] ^= 1;
    for (const damaged of [bytes, bytes.subarray(0, 20), '']) {
      writeFileSync(join(folder, 'key'), damaged);
      expect(diskStore(folder).get('key')).toBeUndefined();
    }
  });

  test('stays within its size', () => {
    const folder = newFolder();
    const store = diskStore(folder, { maxBytes: 10_000 });
    for (const key of 'abcdef') store.set(key, new Float32Array(1000));
    expect(
      readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0),
    ).toBeLessThan(10_000);
    expect(store.get('f')).toHaveLength(1000);
  });
});
