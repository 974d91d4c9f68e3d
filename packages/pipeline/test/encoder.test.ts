import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defaultContext, hashText } from '@isogloss/core';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { bagOfWords, embeddingsOf, standIn } from '../../encoders/test/stand-in.js';
import { align, alignGroups, clean, modelFromBytes, openEncoder, train } from '../dist/index.js';
import { countRight, demoPairs, documentsOf, languages } from './demo-corpus.js';

// A made-up language that shares nothing with English, and an encoder that knows both.
const meanings = new Map();
function translate(word) {
  const foreign = [1, 2, 3, 4, 5]
    .map((seed) => String.fromCodePoint(0x430 + (hashText(word, seed) % 32)))
    .join('');
  meanings.set(foreign, word);
  return foreign;
}
const wordsOf = (text) => text.toLowerCase().match(/[a-z]{4,}/g) ?? [];
const openings = new Set(demoPairs(0, 400).map(({ source }) => wordsOf(source).slice(3, 9).join(' ')));
const PAIRS = [...openings].slice(0, 200).map((source, id) => ({
  id: String(id),
  source,
  target: source.split(' ').map(translate).join(' '),
}));
const FOREIGN = { source: 'en', target: 'xx' };

const encoderOf = (name, meaning) => ({
  name,
  encode: vi.fn(async (texts) => texts.map((text) => bagOfWords(text, meaning))),
});
const knowing = () => encoderOf('knowing', (word) => meanings.get(word) ?? word);
const ignorant = () => ({
  name: 'ignorant',
  encode: async (texts) => texts.map((text) => bagOfWords(String(hashText(text)))),
});
const sidesOf = (pairs) => ['source', 'target'].map((side) => documentsOf(pairs, side));
const noting = () => ({ ...defaultContext, note: vi.fn() });

describe('with no pairs', () => {
  test('an encoder finds the mates that nothing else links', async () => {
    const sides = sidesOf(PAIRS.slice(0, 60));
    expect(countRight((await align(...sides, { languages: FOREIGN })).matches)).toBeLessThan(30);
    const { matches } = await align(...sides, { languages: FOREIGN, encoder: knowing() });
    expect(countRight(matches)).toBeGreaterThan(55);
    expect(matches[0].source.vector).toBeUndefined();
  });

  test('an encoder that knows nothing costs nothing', async () => {
    const sides = sidesOf(
      demoPairs(0, 80).map(({ id, source, target }) => ({
        id,
        source: source.slice(0, 90),
        target: target.slice(0, 100),
      })),
    );
    const context = noting();
    const [alone, both] = [
      await align(...sides, { languages }),
      await align(...sides, { languages, encoder: ignorant(), context }),
    ];
    expect(countRight(both.matches)).toBeGreaterThanOrEqual(countRight(alone.matches) - 1);
    expect(context.note).toHaveBeenCalledWith(expect.stringContaining('gets no weight'));
  });

  test('a document is encoded by its sentences, each once', async () => {
    const encoder = knowing();
    await align(['Open the file. Close it.\nOpen the file.'], ['абв'], { languages: FOREIGN, encoder });
    expect(encoder.encode.mock.calls.map(([texts]) => texts)).toContainEqual(['Open the file.', 'Close it.']);
  });

  test('translations that are settled without it are not encoded, but for some examples', async () => {
    const long = Array.from({ length: 240 }, (_, at) => {
      const [a, b] = demoPairs(2 * at, 2 * at + 2);
      return { id: a.id, source: `${a.source}\n${b.source}`, target: `${a.target}\n${b.target}` };
    });
    const [spared, used] = [knowing(), knowing()];
    await align(...sidesOf(long.slice(0, 10)), { languages, encoder: spared });
    expect(spared.encode).not.toHaveBeenCalled();
    const [context, sides] = [noting(), sidesOf([...long, ...PAIRS.slice(0, 3)])];
    const { matches } = await align(...sides, { languages, encoder: used, context, threshold: 0 });
    expect(context.note).toHaveBeenCalledWith(
      expect.stringMatching(/^2\d\d pairs of documents needed no encoder/),
    );
    expect(countRight(matches)).toBeGreaterThan(235);
    expect(matches.filter(({ source }) => source.text === PAIRS[0].source)).toMatchObject([
      { target: { text: PAIRS[0].target } },
    ]);
  });

  test('what cannot be used gets a note or a refusal', async () => {
    const [context, sides] = [noting(), sidesOf(PAIRS.slice(0, 3))];
    const own = sides.map((side) => side.map((document) => ({ ...document, vector: [1, 2] })));
    await align(...own, { languages, context, method: 'compact', encoder: knowing() });
    expect(context.note.mock.calls.flat().filter((note) => note.includes('ignored'))).toHaveLength(2);
    await expect(align(...own, { languages, encoder: knowing() })).rejects.toThrow('Give one or the other');
    await expect(alignGroups(...sides, { languages, encoder: knowing() })).rejects.toThrow('in memory');
    const mute = { name: 'mute', encode: async (texts) => texts.map(() => new Float32Array(4)) };
    await expect(align(...sides, { languages, encoder: mute })).rejects.toThrow('nothing but zeros');
    const faulty = { name: 'faulty', encode: async () => [Float32Array.of(1)] };
    await expect(align(...sides, { languages: FOREIGN, encoder: faulty })).rejects.toThrow(
      '1 vectors for 3 texts',
    );
  });
});

test('a model works with its own encoder alone, and loading it calls none', async () => {
  const [unseen, encoder] = [PAIRS.slice(100), knowing()];
  const [queries, collection] = sidesOf(unseen);
  const bytes = await (
    await train(PAIRS.slice(0, 100), { languages: FOREIGN, encoder: knowing() })
  ).toBytes();
  const model = await modelFromBytes(bytes, { encoder });
  expect(model.describe().encoder).toBe('knowing');
  expect(encoder.encode).not.toHaveBeenCalled();
  const results = await model.search(queries, collection, { top: 1 });
  expect(results.filter(({ id, hits }) => hits[0].id === id).length).toBeGreaterThan(95);
  expect(await model.search(queries, await model.index(collection), { top: 1 })).toEqual(results);
  await expect((await modelFromBytes(bytes)).score(unseen)).rejects.toThrow(
    'encoder knowing, and none is given',
  );
  const other = await modelFromBytes(bytes, { encoder: { ...ignorant(), name: 'knowing' } });
  await expect(other.align(queries, collection)).rejects.toThrow('gives other vectors');
});

test('an encoder finds the wrong units of a memory too small to learn from', async () => {
  const units = PAIRS.slice(0, 60).map((pair, at) =>
    at < 6 ? { ...pair, target: PAIRS[100 + at].target } : pair,
  );
  const lowest = async (encoder) =>
    [...(await clean(units, { languages: FOREIGN, encoder })).rows()]
      .map(({ score }, at) => ({ score, isWrong: at < 6 }))
      .sort((a, b) => a.score - b.score)
      .slice(0, 6)
      .filter(({ isWrong }) => isWrong);
  expect((await lowest(undefined)).length).toBeLessThan(6);
  expect(await lowest(knowing())).toHaveLength(6);
});

describe('the cache of vectors', () => {
  const TEXTS = ['a', 'bb', 'ccc', 'dddd'];

  async function setUp(answer) {
    const { url, requests } = await standIn(answer);
    const cache = mkdtempSync(join(tmpdir(), 'isogloss-cache-'));
    onTestFinished(() => rmSync(cache, { recursive: true }));
    return {
      cache,
      /** As a new run would, with the texts that reached the server. */
      async encode(texts, context) {
        requests.length = 0;
        const vectors = await (await openEncoder({ name: 'server', url, batch: 2 }, { cache })).encode(
          texts,
          context,
        );
        return {
          vectors,
          sent: requests.flatMap(({ body }) => body.input).filter((text) => texts.includes(text)),
          requests,
        };
      },
    };
  }

  test('keeps what was finished before a failure, and then asks for nothing', async () => {
    let isFailing = true;
    const { encode } = await setUp(({ body: { input } }) =>
      embeddingsOf(isFailing && input.includes('ccc') ? [] : input),
    );
    await expect(encode(TEXTS)).rejects.toThrow('returned 0 vectors for 2 texts');
    isFailing = false;
    expect((await encode(TEXTS)).sent).toEqual(['ccc', 'dddd']);
    const { vectors, requests } = await encode(TEXTS);
    expect(requests).toEqual([]);
    expect(vectors).toEqual(TEXTS.map((text) => bagOfWords(text)));
  });

  test('says that it is damaged, and mends itself', async () => {
    const [{ cache, encode }, context] = [await setUp(), noting()];
    const { vectors } = await encode(TEXTS);
    for (const entry of readdirSync(cache, { recursive: true, withFileTypes: true }))
      if (entry.isFile()) writeFileSync(join(entry.parentPath, entry.name), 'damaged');
    expect((await encode(TEXTS, context)).vectors).toEqual(vectors);
    expect(context.note.mock.calls).toEqual([[expect.stringContaining('4 damaged vectors')]]);
    expect((await encode(TEXTS)).sent).toEqual([]);
  });

  test("never mixes the vectors of a server's old model with those of its new one", async () => {
    let suffix = '';
    const { encode } = await setUp(({ body }) =>
      embeddingsOf(body.input, (text) => bagOfWords(text, (word) => word + suffix)),
    );
    await encode(['a']);
    suffix = '2';
    await expect(encode(TEXTS)).rejects.toThrow('no longer gives the vectors');
  });
});
