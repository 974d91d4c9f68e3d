import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defaultContext, definePlugin } from '@isogloss/core';
import { readDictionary, readPairs, writeTable } from '@isogloss/formats';
import * as isogloss from '@isogloss/pipeline';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { demoPairs, documentsOf, languages } from './demo-corpus.js';

const folder = mkdtempSync(join(tmpdir(), 'isogloss-'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

function file(name, content) {
  if (content !== undefined) writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const notes = [];
const run = { context: { ...defaultContext, note: (message) => notes.push(message) } };
const options = { ...run, languages };

async function notesOf(work) {
  notes.length = 0;
  await work();
  return notes.join('\n');
}

const withTexts = (pairs, change) =>
  pairs.map((pair) => ({
    ...pair,
    source: change(pair.source, 'source'),
    target: change(pair.target, 'target'),
  }));
const swapped = (pairs) => pairs.map((pair) => ({ ...pair, source: pair.target, target: pair.source }));

// Both sides get accents, so that both change when they are decomposed.
const shorten = (text) => text.split(/\s+/).slice(0, 16).join(' ').replaceAll('Office', 'Officé');
const all = withTexts(demoPairs(0, 72), shorten).map(({ id, source, target }) => ({
  id,
  source,
  target,
  label: /\bfor\b/.test(source) ? 'útil' : 'otro',
}));
const [training, held] = [all.slice(0, 60), all.slice(60)];
const sidesOf = (pairs) => [documentsOf(pairs, 'source'), documentsOf(pairs, 'target')];
const byId = (rows) => rows.toSorted((a, b) => (a.id < b.id ? -1 : 1));
const keyed = (pairs, values) => byId(pairs.map(({ id }, at) => ({ id, value: values[at] })));
const linksOf = ({ matches }) => matches.map(({ source, target, score }) => [source.id, target.id, score]);
const rowsOf = ({ rows, columns, values }) =>
  Array.from({ length: rows }, (_, row) => values.subarray(row * columns, (row + 1) * columns));

/** Each is trained, saved and loaded again. */
async function reopened(trained, save, load, name) {
  await save(await trained, file(name));
  return load(file(name), run);
}
const LEARNERS = {
  model: (pairs, more) =>
    reopened(isogloss.train(pairs, { ...options, ...more }), isogloss.saveModel, isogloss.loadModel, 'model'),
  classifier: (pairs, more) =>
    reopened(
      isogloss.trainClassifier(pairs, { ...options, ...more }),
      isogloss.saveClassifier,
      isogloss.loadClassifier,
      'classifier',
    ),
  translator: (pairs, more) =>
    reopened(
      isogloss.trainTranslator(pairs, { ...options, method: 'phrase', ...more }),
      isogloss.saveTranslator,
      isogloss.loadTranslator,
      'translator',
    ),
};

/** What each command computes from a model and some pairs, in a form that does not depend on their order. */
const USES = {
  align: async (model, pairs) => linksOf(await model.align(...sidesOf(pairs))),
  search: async (model, pairs) => byId(await model.search(...sidesOf(pairs))),
  async index(model, pairs) {
    const [sources, targets] = sidesOf(pairs);
    await isogloss.saveIndex(await model.index(targets), file('index'));
    return byId(await model.search(sources, await isogloss.loadIndex(file('index'))));
  },
  score: async (model, pairs) => keyed(pairs, await model.score(pairs)),
  explain: async (model, pairs) => keyed(pairs, await model.explain(pairs)),
  evaluate: async (model, pairs) => keyed(pairs, (await model.ranks(pairs)).source),
  embed: async (model, pairs) =>
    keyed(pairs, rowsOf(await model.embed(documentsOf(pairs, 'target'), 'target', { sparseColumns: 16 }))),
};

/** The same for every command, from its training pairs on. */
const COMMANDS = {
  async 'train and its model'(pairs, asked) {
    const model = await LEARNERS.model(pairs);
    const results = {};
    for (const [name, use] of Object.entries(USES)) results[name] = await use(model, asked);
    return results;
  },
  'align with no model': async (_, asked) => linksOf(await isogloss.alignSite(...sidesOf(asked), options)),
  lexicon: (pairs) => isogloss.learnLexicon(pairs, options),
  async translate(pairs, asked) {
    const translator = await LEARNERS.translator(pairs);
    return keyed(asked, await translator.translate(asked.map(({ source }) => source)));
  },
  classify: async (pairs, asked) => byId(await (await LEARNERS.classifier(pairs)).predictPairs(asked)),
  topics: async (pairs) =>
    (await isogloss.findTopics(pairs, { ...options, count: 3, side: 'target' })).map(({ words, closest }) => [
      words,
      closest.map(({ id }) => id),
    ]),
  'topics --summarize': async (pairs, asked) =>
    byId(await isogloss.summarizeDocuments(documentsOf(asked, 'target'), pairs, options)),
};

function numbersIn(value) {
  if (typeof value === 'number') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(numbersIn) : [];
}

const model = await LEARNERS.model(training);
const classifier = await LEARNERS.classifier(training);
const translator = await LEARNERS.translator(training);

describe.each(Object.entries(COMMANDS))('%s', async (_, command) => {
  const expected = await command(training, held);

  test('gives the same for any order of the input', async () => {
    const shuffled = (items) => fc.shuffledSubarray(items, { minLength: items.length });
    await fc.assert(
      fc.asyncProperty(shuffled(training), shuffled(held), async (pairs, asked) => {
        expect(await command(pairs, asked)).toEqual(expected);
      }),
      { numRuns: 2, endOnFailure: true },
    );
  });

  test('gives the same for decomposed text', async () => {
    const decomposed = (pairs) => withTexts(pairs, (text) => text.normalize('NFD'));
    expect(sidesOf(decomposed(training))[0]).not.toEqual(sidesOf(training)[0]);
    expect(await command(decomposed(training), decomposed(held))).toEqual(expected);
  });

  test('gives finite numbers for sides that are empty, stop words or unknown', async () => {
    const odd = ['', ' ', '?!', 'the of', 'qzxj wvkq'].flatMap((text, at) => [
      { id: `a${at}`, source: text, target: held[at].target },
      { id: `b${at}`, source: held[at].source, target: text },
      { id: `c${at}`, source: text, target: text },
    ]);
    const result = await command([...training, ...odd], odd);
    expect(numbersIn(result).filter((number) => !Number.isFinite(number))).toEqual([]);
  });

  test.each([
    ['no pair', []],
    ['one pair', training.slice(0, 1)],
    ['one pair many times', training.map(({ id, label }) => ({ ...training[0], id, label }))],
    ['identical sides', training.slice(0, 20).map((pair) => ({ ...pair, target: pair.source }))],
    ['no word at all', withTexts(training, () => '…')],
  ])('answers or explains itself when trained on %s', async (_, pairs) => {
    const outcome = await command(pairs, pairs.slice(0, 3)).catch((error) => error);
    if (outcome instanceof Error)
      expect(outcome).toMatchObject({ name: 'IsoglossError', code: expect.stringMatching(/input|numeric/) });
    else expect(numbersIn(outcome).filter((number) => !Number.isFinite(number))).toEqual([]);
  });
});

describe('the same pairs in any format', () => {
  const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
  const each = (line) => training.map(line).join('');
  const variant = (language, text) => `<tuv xml:lang="${language}"><seg>${escaped(text)}</seg></tuv>`;
  const tmx = `<?xml version="1.0" encoding="UTF-16"?><tmx version="1.4"><header srclang="EN-US"/><body>${each(
    ({ source, target }) => `<tu>${variant('es-ES', target)}${variant('EN-US', source)}</tu>\r\n`,
  )}</body></tmx>`;
  const xliff = `<xliff version="1.2"><file source-language="en" target-language="es"><body>${each(
    ({ source, target }, at) =>
      `<trans-unit id="${at}"><source>${escaped(source)}</source><target>${escaped(target)}</target></trans-unit>`,
  )}</body></file></xliff>`;
  const csv = `\ufeffOur pairs;\r\n;\r\nSource;Target\r\n${each(({ source, target }) => `${quoted(source)};${quoted(target)}\r\n`)};\r\n`;

  test.each([
    [
      'JSON Lines',
      file(
        'a.jsonl',
        each((pair) => `${JSON.stringify(pair)}\n`),
      ),
    ],
    ["a spreadsheet's CSV", file('a.csv', csv)],
    ['TMX in UTF-16', file('a.tmx', Buffer.from(`\ufeff${tmx}`, 'utf16le'))],
    ['XLIFF', file('a.xlf', xliff)],
    [
      'two parallel files',
      ['source', 'target'].map((side) =>
        file(
          side,
          each((pair) => `${pair[side]}\n`),
        ),
      ),
    ],
  ])('%s trains a model with the same scores', async (_, path) => {
    const other = await isogloss.train(readPairs(path, { languages }), options);
    expect(await other.score(held)).toEqual(await model.score(held));
  });
});

describe("names that JavaScript's objects have", () => {
  const NAMES = ['constructor', '__proto__', 'toString', 'valueOf'];
  const MATES = { source: NAMES, target: NAMES.toReversed() };
  const named = (pairs) =>
    pairs.map((pair, at) => ({
      id: NAMES[at] ?? pair.id,
      label: NAMES[at % 4],
      source: `${MATES.source[at % 4]} ${pair.source}`,
      target: `${MATES.target[at % 4]} ${pair.target}`,
    }));
  const [pairs, asked] = [named(training), named(held)];

  test('are columns, ids and labels in a file', async () => {
    const rows = asked.map(({ id, source, target, label }) => `${[id, source, target, label].join('\t')}\n`);
    const columns = { id: 'toString', source: '__proto__', target: 'constructor', label: 'valueOf' };
    const path = file('named.tsv', `${Object.values(columns).join('\t')}\n${rows.join('')}`);
    const read = [];
    for await (const { id, source, target, label } of readPairs(path, { languages, columns }))
      read.push({ id, source: source.text, target: target.text, label });
    expect(read).toEqual(asked);
  });

  test('are ids and words of a saved model and index', async () => {
    const own = await LEARNERS.model(pairs);
    const found = (await USES.index(own, asked)).filter(({ id }) => NAMES.includes(id));
    expect(found.map(({ hits }) => hits[0].id)).toEqual(NAMES.toSorted());
    expect((await USES.align(own, asked)).map(([source, target]) => `${source} ${target}`)).toEqual(
      expect.arrayContaining(NAMES.map((name) => `${name} ${name}`)),
    );
    const [right, wrong] = await own.score(
      ['valueOf', 'toString'].map((target) => ({ source: 'constructor', target })),
    );
    expect(right).toBeGreaterThan(wrong);
  });

  test('are entries of a saved lexicon', async () => {
    const lexicon = await isogloss.learnLexicon(pairs, options);
    await writeTable(isogloss.lexiconTable(lexicon, languages), { output: file('lexicon.tsv') });
    const { source, target } = await readDictionary(file('lexicon.tsv'));
    expect(target[source.indexOf('constructor')]).toBe('valueof');
  });

  test('are labels of a saved classifier', async () => {
    const predictions = await (await LEARNERS.classifier(pairs)).predict(NAMES, 'source');
    expect(predictions.map(({ label }) => label)).toEqual(NAMES);
  });

  test('are words of a saved translator, known or not', async () => {
    expect(await (await LEARNERS.translator(pairs)).translate(['constructor'])).toEqual(['valueOf']);
    expect(await translator.translate(['__proto__', 'valueOf'])).toEqual(['__proto__', 'valueOf']);
  });
});

describe('a note', () => {
  const withBlank = [...held, { id: 'blank', source: held[0].source, target: ' ' }];

  test.each(Object.entries(USES))('of %s counts the empty documents', async (_, use) => {
    expect(await notesOf(() => use(model, withBlank))).toMatch(/1 es document had no word/);
  });

  test.each(['train and its model', 'lexicon', 'translate', 'topics'])(
    'of %s counts the pairs with an empty side',
    async (name) => {
      const pairs = [...training, { source: 'Alone', target: '' }];
      expect(await notesOf(() => COMMANDS[name](pairs, held))).toMatch(/Left out 1 (training |of 61 )?pair/);
    },
  );

  test.each([
    ...Object.entries(USES).map(([name, use]) => [name, (pairs) => use(model, pairs)]),
    [
      'search, for its queries',
      async (pairs) => model.search(sidesOf(pairs)[0], await model.index(sidesOf(held)[1])),
    ],
    ['classify', (pairs) => classifier.predict(sidesOf(pairs)[0], 'source')],
    ['classify, from both sides', (pairs) => classifier.predictPairs(pairs)],
    ['topics --summarize', (pairs) => COMMANDS['topics --summarize'](training, pairs)],
  ])('of %s warns of swapped sides, and only then', async (_, use) => {
    expect(await notesOf(() => use(swapped(held)))).toMatch(/\d+%.*swapped/);
    expect(await notesOf(() => use(held))).not.toMatch(/swapped/);
  });

  test('of search says when more is asked for than there is', async () => {
    expect(await notesOf(() => model.search(...sidesOf(held), { top: 13 }))).toMatch(/13.*only 12 documents/);
  });

  test.each(Object.keys(LEARNERS))('of a %s warns of dev pairs whose sides are swapped', async (name) => {
    expect(await notesOf(() => LEARNERS[name](training, { dev: swapped(held) }).catch(() => {}))).toMatch(
      /swapped/,
    );
  });
});

test('channels of one name are told apart by their signal', async () => {
  const [{ parts }] = await model.explain(held);
  const names = parts.map(({ name }) => name);
  expect(names).toEqual([...new Set(names)]);
  expect(names).toContain('spelling.grams');
  expect(model.describe()).toHaveProperty(['weight of spelling.grams']);
});

test('a label is one class, composed or decomposed', async () => {
  const mixed = training.map((pair, at) => ({
    ...pair,
    label: pair.label.normalize(at % 2 ? 'NFC' : 'NFD'),
  }));
  expect((await LEARNERS.classifier(mixed)).labels).toEqual(['otro', 'útil']);
});

test.each([
  ['align', (documents) => model.align(documents, ['uno'])],
  ['search', (documents) => model.search(documents, ['uno'])],
  ['index', (documents) => model.index(documents)],
  ['embed', (documents) => model.embed(documents, 'source')],
  ['classify', (documents) => classifier.predict(documents, 'source')],
  ['topics --summarize', (documents) => isogloss.summarizeDocuments(documents, training, options)],
])('%s refuses a repeated id and a bare string, and takes no documents', async (_, use) => {
  await expect(
    use([
      { id: 'a', text: 'one' },
      { id: 'a', text: 'two' },
    ]),
  ).rejects.toThrow(/the id "a"/);
  await expect(use('one text')).rejects.toThrow(/Put it in an array/);
  await use([]);
});

test.each([
  ['embed', () => model.embed(['one'], 'en')],
  ['index', () => model.index(['one'], { side: 'en' })],
  ['explain', () => model.explain(held, { terms: -1 })],
  ['classify', () => classifier.predict(['one'], 'en')],
  ['topics', () => isogloss.findTopics(training, { ...options, count: 0 })],
])('%s names an option that cannot be', (_, use) =>
  expect(use()).rejects.toThrow(/Option "(side|terms|count)"/),
);

test.each([
  [
    'embed',
    async (tight) =>
      (await isogloss.modelFromBytes(await model.toBytes(), tight)).embed(sidesOf(held)[0], 'source'),
  ],
  ['lexicon', (tight) => isogloss.learnLexicon(training, { ...tight, languages })],
  ['translate', (tight) => LEARNERS.translator(training, tight)],
  ['topics', (tight) => isogloss.findTopics(training, { ...tight, languages })],
])('%s refuses a job that would not fit in memory', (_, use) =>
  expect(use({ context: { ...defaultContext, memory: 1000 } })).rejects.toMatchObject({ code: 'limit' }),
);

describe("a third party's tokenizer", () => {
  const withTokenizer = (tokenize) => ({
    registry: isogloss.standardRegistry.with([
      definePlugin('tokenizer', { name: 'spaces', create: () => ({ tokenize }) }),
    ]),
  });
  const own = withTokenizer((text) => text.match(/\S+/g) ?? []);

  test.each([
    ['model', { method: { tokenizer: 'spaces', signals: ['spelling'] } }, isogloss.loadModel],
    ['classifier', { tokenizer: 'spaces' }, isogloss.loadClassifier],
  ])('is asked for by the %s that needs it', async (name, more, load) => {
    await expect(LEARNERS[name](training, { ...own, ...more })).rejects.toThrow(
      /tokenizer named "spaces".*--plugin/,
    );
    expect((await load(file(name), { ...run, ...own })).languages).toEqual(languages);
  });
});

test.each([
  ['model', isogloss.loadModel],
  ['classifier', isogloss.loadClassifier],
  ['translator', isogloss.loadTranslator],
  ['index', isogloss.loadIndex],
])('a damaged or mistaken %s says what is wrong with it', async (name, load) => {
  await USES.index(model, held);
  const bytes = readFileSync(file(name));
  const altered = bytes.map((byte, at) => (at === bytes.length - 1 ? byte ^ 1 : byte));
  await expect(load(file('cut', bytes.subarray(0, -1)))).rejects.toThrow(/truncated/);
  await expect(load(file('altered', altered))).rejects.toThrow(/altered|checksum/);
  await expect(load(file(name === 'index' ? 'model' : 'index'))).rejects.toThrow(
    `where the ${name} file should be`,
  );
});
