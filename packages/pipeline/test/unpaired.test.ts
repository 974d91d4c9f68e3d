import { defaultContext, seededRandom } from '@isogloss/core';
import { alignUnpaired } from '@isogloss/pipeline';
import { expect, test } from 'vitest';
import { countRight, demoPairs, documentsOf, languages } from './demo-corpus.js';

const pairs = demoPairs(0, 120);
const [sources, targets] = [documentsOf(pairs, 'source'), documentsOf(pairs, 'target')];
const options = { languages, context: defaultContext };

/** The same text in letters and digits that the other side does not have, and cannot be romanised to. */
const inCipher = ({ id, text }) => ({
  id,
  text: text
    .toLowerCase()
    .replace(/[\p{L}\p{N}]/gu, (letter) => String.fromCodePoint(0x1401 + (letter.codePointAt(0) % 200))),
});

test('teaches itself, leaves the mateless alone, and gives a model for other documents', async () => {
  const alignment = await alignUnpaired(sources.slice(0, 100), targets.slice(20), options);
  expect(countRight(alignment.matches)).toBeGreaterThanOrEqual(76);
  expect(alignment.matches.length - countRight(alignment.matches)).toBeLessThanOrEqual(3);
  const model = await alignment.model();
  expect((await model.evaluate(demoPairs(120, 170))).source.accuracy).toBeGreaterThan(0.9);
});

test('does not depend on the order of the documents', async () => {
  const shuffled = Array.from(seededRandom(0).permutation(50), (at) => sources[at]);
  const summary = async (given) =>
    (await alignUnpaired(given, targets.slice(0, 50), options)).matches.map(({ source, target, score }) => [
      source.id,
      target.id,
      score,
    ]);
  expect(await summary(shuffled)).toEqual(await summary(sources.slice(0, 50)));
});

test.each([1, 2, 5])('aligns %i documents a side', async (count) => {
  const { matches } = await alignUnpaired(sources.slice(0, count), targets.slice(0, count), options);
  expect([matches.length, countRight(matches)]).toEqual([count, count]);
});

test('invents no pairs where nothing links the sides, and lists its guesses on request', async () => {
  const notes = [];
  const context = { ...defaultContext, note: (message) => notes.push(message) };
  const alignment = await alignUnpaired(sources, targets.map(inCipher), { languages, context });
  expect(alignment.matches).toEqual([]);
  expect(alignment.belowThreshold.length).toBeGreaterThan(30);
  expect(await alignment.model()).toBeUndefined();
  expect(notes.join()).toMatch(/Nothing links the two sides/);
});

test('starts from reviewed pairs where spelling gives nothing', async () => {
  const reviewed = pairs.slice(0, 70).map(({ id }) => ({ source: id, target: id }));
  const { matches } = await alignUnpaired(sources, targets.map(inCipher), {
    ...options,
    reviewed,
    allPaired: true,
  });
  expect(countRight(matches)).toBeGreaterThan(70 + 35);
});

test('gives a model when every pair has been accepted', async () => {
  const reviewed = pairs.slice(0, 50).map(({ id }) => ({ source: id, target: id }));
  const alignment = await alignUnpaired(sources.slice(0, 50), targets.slice(0, 50), { ...options, reviewed });
  expect((await (await alignment.model()).evaluate(demoPairs(120, 140))).source.accuracy).toBeGreaterThan(
    0.9,
  );
});

test.each([0, 6])('in a large job, takes no chance match for a mate (%i have mates)', async (mates) => {
  const random = seededRandom(1);
  const some = (length, make) => Array.from({ length }, make);
  const words = some(400, () => some(6, () => 'abcdefghiklmnoprstu'[random.integer(19)]).join(''));
  const text = () => some(20, () => words[random.integer(words.length)]).join(' ');
  const target = some(2100, text);
  const source = [...target.slice(0, mates), ...some(30 - mates, text)];
  const { matches } = await alignUnpaired(source, target, options);
  expect([matches.length, countRight(matches)]).toEqual([mates, mates]);
});
