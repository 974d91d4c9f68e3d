import { defaultContext, definePlugin, seededRandom } from '@isogloss/core';
import { samplePairs } from '@isogloss/core/testing';
import { dense, multiplyTransposed, toRows } from '@isogloss/linalg';
import {
  indexFromBytes,
  indexToBytes,
  modelFromBytes,
  openRuntime,
  standardRegistry,
  train,
} from '@isogloss/pipeline';
import { describe, expect, test } from 'vitest';
import { countRight, demoPairs, documentsOf, languages } from './demo-corpus.js';

const [training, held] = [demoPairs(0, 200), demoPairs(200, 260)];
const [sources, targets] = [documentsOf(held, 'source'), documentsOf(held, 'target')];
const shuffled = (items) => Array.from(seededRandom(1).permutation(items.length), (at) => items[at]);
const notes = [];
const context = { ...defaultContext, note: (message) => notes.push(message) };
const notesOf = async (work) => {
  notes.length = 0;
  await work();
  return notes.join('\n');
};
const summary = ({ matches }) => matches.map(({ source, target, score }) => [source.id, target.id, score]);

describe.each(['fused', 'cca'])('a %s model', async (method) => {
  const model = await train(training, { languages, method, context });

  test('finds held-out mates', async () => {
    const { source, target, pool } = await model.evaluate(held);
    expect(pool).toBe(60);
    expect(Math.min(source.accuracy, target.accuracy)).toBeGreaterThan(method === 'fused' ? 0.95 : 0.6);
  });

  test('is the same from two threads, another input order and its saved bytes', async () => {
    const runtime = await openRuntime({ threads: 2 });
    const other = await train(shuffled(training), { languages, method, ...runtime });
    expect(Buffer.compare(await other.toBytes(), await model.toBytes())).toBe(0);
    const loaded = await modelFromBytes(await model.toBytes(), runtime);
    expect(await loaded.search(sources, shuffled(targets))).toEqual(await model.search(sources, targets));
    expect(summary(await loaded.align(shuffled(sources), shuffled(targets)))).toEqual(
      summary(await model.align(sources, targets)),
    );
    runtime.close();
  });

  test('answers a query the same, alone or among others', async () => {
    expect(await model.search([sources[7]], targets)).toEqual([(await model.search(sources, targets))[7]]);
  });

  test('search, score and the parts of an explanation agree', async () => {
    const [{ hits }] = await model.search([sources[0]], targets, { top: 1000 });
    const [[score], [{ parts }]] = [await model.score([held[0]]), await model.explain([held[0]])];
    expect(hits).toHaveLength(60);
    expect(hits.find(({ id }) => id === held[0].id).score).toBeCloseTo(score, 3);
    expect(parts.reduce((sum, part) => sum + part.score, 0)).toBeCloseTo(score, 3);
  });

  test('gives vectors that find the mates in any other program', async () => {
    const scores = toRows(
      multiplyTransposed(await model.embed(sources, 'source'), await model.embed(targets, 'target')),
    );
    expect(scores.filter((row, i) => row[i] === Math.max(...row)).length).toBeGreaterThan(35);
  });

  test('an index, whole or built in parts and saved, equals its collection', async () => {
    const inParts = await model.index(targets.slice(25), { addTo: await model.index(targets.slice(0, 25)) });
    const expected = await model.search(sources, targets);
    expect(await model.search(sources, await model.index(targets))).toEqual(expected);
    expect(await model.search(sources, await indexFromBytes(await indexToBytes(inParts)))).toEqual(expected);
  });

  test('never matches an empty document, and says so', async () => {
    const empty = { id: 'empty', text: ' ' };
    expect(
      await notesOf(async () => {
        const { matches, unmatched } = await model.align([empty, ...sources], [empty, ...targets], {
          threshold: 0,
        });
        expect(matches).toHaveLength(60);
        expect(unmatched).toEqual({ source: [empty], target: [empty] });
      }),
    ).toMatch(/1 en document had no word/);
    expect(await model.search([''], targets)).toEqual([{ id: '1', hits: [] }]);
  });

  test('gives no confidence to words that it has never seen', async () => {
    expect((await model.align(['qzx wvk jjq'], ['plmk ffwz ggh'])).matches).toEqual([]);
  });

  test('counts a tie as a loss', async () => {
    const { source } = await model.ranks([held[0], held[0], held[1]]);
    expect([...source]).toEqual([2, 2, 1]);
  });

  test('warns when the sides are swapped, and only then', async () => {
    expect(await notesOf(() => model.align(targets, sources))).toMatch(/given as en look like es.*\d+%/);
    expect(await notesOf(() => model.align(sources, targets))).not.toMatch(/look like/);
  });
});

describe('the default method', async () => {
  const model = await train(training, { languages, context });

  test('leaves documents with no mate unmatched', async () => {
    const { matches } = await model.align(sources.slice(0, 40), targets.slice(20));
    expect(countRight(matches)).toBeGreaterThanOrEqual(19);
    expect(matches.length).toBeLessThanOrEqual(22);
  });

  test('says why nothing is listed', async () => {
    expect(await notesOf(() => model.align(sources.slice(0, 3), targets.slice(10, 13)))).toMatch(
      /No pair reaches the threshold of 0.5/,
    );
    expect(await notesOf(() => model.align([], targets))).toMatch(/no source documents/);
  });

  test('pairs all of the smaller side when told to, even among many copies', async () => {
    const copies = (text) => Array.from({ length: 200 }, () => text);
    const { matches } = await model.align(copies(sources[0].text), copies(targets[0].text), {
      allPaired: true,
    });
    expect(new Set(matches.map(({ target }) => target.id)).size).toBe(200);
    expect(matches.at(-1).score).toBeCloseTo(matches[0].score);
  });

  test('keeps accepted pairs as they are, and never proposes a rejected one', async () => {
    const reviewed = [
      { source: held[0].id, target: held[1].id, decision: 'Accept' },
      { source: held[2].id, target: held[2].id, decision: 'reject' },
      ...held.slice(20).map(({ id }) => ({ source: id, target: id })),
    ];
    const pairs = summary(await model.align(sources, targets, { reviewed, allPaired: true }));
    expect(pairs).toContainEqual([held[0].id, held[1].id, 1]);
    expect(
      pairs
        .filter(([source, target]) => source === target)
        .map(([id]) => id)
        .sort(),
    ).toEqual(
      held
        .slice(3)
        .map(({ id }) => id)
        .sort(),
    );
  });

  test.each([
    [[{ source: 'nowhere', target: held[0].id }], /no source has that id/],
    [[{ source: held[0].id, target: held[0].id, decision: 'maybe' }], /"accept" or "reject"/],
    [[0, 1].map((p) => ({ source: held[0].id, target: held[p].id })), /in two accepted pairs/],
  ])('refuses a faulty review', (reviewed, message) =>
    expect(model.align(sources, targets, { reviewed })).rejects.toThrow(message),
  );

  test("refuses another model's index, and a repeated id", async () => {
    const index = await (await train(training.slice(100), { languages, context })).index(targets);
    await expect(model.search(sources, index)).rejects.toThrow(/made with another model/);
    await expect(model.index(targets, { addTo: await model.index(targets) })).rejects.toThrow(
      /already has a document/,
    );
    await expect(model.search(sources, [targets[0], targets[0]])).rejects.toThrow(
      /Documents 1 and 2 both have the id/,
    );
  });

  test('refuses beforehand a job that would not fit', async () => {
    const tight = await modelFromBytes(await model.toBytes(), { context: { ...context, memory: 1000 } });
    await expect(tight.align(sources, targets)).rejects.toThrow(/memory.*--group-by/);
  });
});

describe('a large collection', () => {
  test('is searched and aligned in two stages, with what scoring in full finds', async () => {
    const model = await train(samplePairs(150), { languages, context });
    const pairs = samplePairs(4200, 1);
    const [queries, collection] = [
      pairs.slice(0, 40).map(({ source }) => source),
      pairs.map(({ target }) => target),
    ];
    const index = await model.index(collection);
    const best = async (options) =>
      (await model.search(queries, index, options)).map(({ hits }) => hits[0].id);
    expect(await best({})).toEqual(await best({ exact: true }));
    expect(await model.search(queries, index)).toEqual(await model.search(queries, collection));
    expect(countRight((await model.align(queries, collection)).matches)).toBeGreaterThanOrEqual(39);
  });
});

describe('training', () => {
  test.each([
    [[training[0]], {}, /at least 8 different pairs, and has 1/],
    [training, { dev: training }, /apart from --dev/],
    [training, { method: 'best' }, /no method named "best".*fused/],
    [training, { method: { signals: ['spelling'], hubs: true } }, /no option "hubs"/],
    [training, { languages: undefined }, /"languages"/],
    [[{ source: 'a' }], {}, /Record 1 has no text/],
  ])('names what is wrong', (pairs, options, message) =>
    expect(train(pairs, { languages, context, ...options })).rejects.toThrow(message),
  );

  test('holds out different pairs, however often one is repeated', async () => {
    const model = await train([...training.slice(0, 20), ...Array(200).fill(training[0])], {
      languages,
      context,
    });
    expect(model.describe()['dev pairs']).toBe(4);
  });

  test('counts the pairs that have an empty side', async () => {
    const pairs = [...training.slice(0, 20), { source: 'Alone', target: '' }];
    expect(await notesOf(() => train(pairs, { languages, context }))).toMatch(
      /Left out 1 training pair with an empty side/,
    );
  });

  test('names a signal that gives NaN', async () => {
    const fitted = {
      channels: [{ name: 'broken' }],
      embed: ({ documents }) => [
        dense(documents.length, 1, new Float32Array(documents.length).fill(Number.NaN)),
      ],
      save: () => ({}),
    };
    const broken = definePlugin('signal', {
      name: 'broken',
      create: () => ({ fit: () => fitted, restore: () => fitted }),
    });
    const options = {
      languages,
      context,
      method: { signals: ['broken'] },
      registry: standardRegistry.with([broken]),
    };
    await expect(train(training, options)).rejects.toThrow(/signal "broken" gave a vector with NaN/);
  });

  test("learns from the user's own vectors, with no text at all", async () => {
    const random = seededRandom(2);
    const pairs = Array.from({ length: 120 }, () => {
      const meaning = Float32Array.from({ length: 12 }, random.normal);
      const view = () => ({ text: '', vector: meaning.map((value) => value + 0.1 * random.normal()) });
      return { source: view(), target: view() };
    });
    const model = await train(pairs.slice(20), { languages, context });
    expect((await model.evaluate(pairs.slice(0, 20))).source.accuracy).toBe(1);
  });
});
