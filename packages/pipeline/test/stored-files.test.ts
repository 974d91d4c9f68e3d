import { readdirSync, readFileSync } from 'node:fs';
import { loadModel } from '@isogloss/pipeline';
import { expect, test } from 'vitest';
import { FOLDER, observe, pathOf, run, sideOf, withTypedVectors } from './stored/observe.js';

const { inputs, outputs } = JSON.parse(readFileSync(`${FOLDER}expected.json`, 'utf8'));
const names = readdirSync(FOLDER).flatMap((file) => /^(.*)\.safetensors$/.exec(file)?.[1] ?? []);

/** The same tree, with numbers that may differ by rounding. */
function roughly(value) {
  if (typeof value === 'number') return expect.closeTo(value, 3 - Math.log10(Math.max(1, Math.abs(value))));
  if (typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map(roughly);
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, roughly(part)]));
}

/** The first release also recorded a probability of alignment. That is an estimate, and free to improve. */
function pinned(output) {
  return output.likeliest === undefined ? output : { scores: output.scores };
}

test('every recorded output has its file', () => {
  expect(names.toSorted()).toEqual(Object.keys(outputs).sort());
});

test.each(names)('%s opens, and gives what it gave when it was saved', async (name) => {
  expect(await observe(name, inputs)).toEqual(roughly(pinned(outputs[name])));
});

/** The pairs whose recorded score leads its row and its column by a tenth of the range of all scores. */
function clearPairs({ scores }) {
  const size = inputs.pairs.length;
  const margin = (Math.max(...scores) - Math.min(...scores)) / 10;
  const leads = (at, other) =>
    other === at ||
    scores[at * size + at] > margin + Math.max(scores[at * size + other], scores[other * size + at]);
  const places = [...inputs.pairs.keys()];
  return places.filter((at) => places.every((other) => leads(at, other))).map((at) => inputs.pairs[at]);
}

const aligners = names.filter((name) => name.startsWith('model') && clearPairs(outputs[name]).length > 0);

test.each(aligners)('%s still aligns its clear pairs', async (name) => {
  const pairs = withTypedVectors(inputs.pairs);
  const model = await loadModel(pathOf(name), run);
  const { matches } = await model.align(sideOf(pairs, 'source'), sideOf(pairs, 'target'), { threshold: 0 });
  const urls = ({ source, target }) => [source.url, target.url];
  expect(matches.map(urls)).toEqual(expect.arrayContaining(clearPairs(outputs[name]).map(urls)));
});
