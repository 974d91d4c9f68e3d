import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defaultContext } from '@isogloss/core';
import { loadPlugins, modelFromBytes, train } from '@isogloss/pipeline';
import { expect, onTestFinished, test } from 'vitest';
import { languages } from './demo-corpus.js';

const options = { languages, context: defaultContext, method: { signals: ['vectors'], hubness: true } };
const pairs = Array.from({ length: 30 }, (_, at) => {
  const document = { text: '', url: null, vector: [Math.cos(at), Math.sin(at), Math.cos(7 * at)] };
  return { source: document, target: document };
});

test('a model trained on plain arrays and nulls can be read back', async () => {
  const model = await train(pairs, options);
  expect(await (await modelFromBytes(await model.toBytes())).score(pairs)).toEqual(await model.score(pairs));
});

test('the order of pairs that have vectors and no text does not matter', async () => {
  expect((await train(pairs.toReversed(), options)).fingerprint).toBe(
    (await train(pairs, options)).fingerprint,
  );
});

test.each([
  ['pairs.jsonl', /A string was given where pairs are expected/],
  [pairs[0], /Something other than a list/],
  [[null], /Record 1 has no text/],
  [[{ source: { text: 'a', vector: '1 2' }, target: 'b' }], /vector of record 1 is not an array/],
])('says what is wrong with the pairs %j', async (given, message) => {
  await expect(train(given, options)).rejects.toThrow(message);
});

test('a folder of plugins needs no package.json', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'isogloss-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  await expect(loadPlugins([folder])).rejects.toThrow(/neither package.json nor index.js/);
  writeFileSync(
    join(folder, 'index.js'),
    "exports.one = { kind: 'measure', name: 'one', options: { safeParse() {} }, create() {} };",
  );
  expect((await loadPlugins([folder])).map(({ name }) => name)).toEqual(['one']);
});
