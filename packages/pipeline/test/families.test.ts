import { expect, test } from 'vitest';
import { matchMembers } from '../src/align/tidy/families.js';

const documents = (prefix, count) =>
  Array.from({ length: count }, (_, at) => ({ id: prefix + at, text: prefix + at }));
const [source, target] = [documents('s', 40), documents('t', 41)];
const copy = { id: 'copy', text: 'copy' };
const families = { source: new Map([[source[0], [source[0], copy]]]), target: new Map() };
// No pair is settled. The copy's mate is t7, the runner-up of its original.
const first = source.map((document, at) => ({
  source: document,
  target: target[at],
  score: at === 0 ? 0.4 : 0.01,
  runnersUp: at === 0 ? [{ target: target[7], score: 0.3 }] : [],
}));

async function secondLook(mostFree, among = families) {
  let pool = { source: [], target: [] };
  const align = async (open) => {
    pool = open;
    return [
      { source: source[0], target: target[0], score: 0.99, runnersUp: [] },
      { source: copy, target: target[7], score: 0.9, runnersUp: [] },
    ];
  };
  const matches = await matchMembers(first, { source, target }, among, align, mostFree);
  return { pool, scoreOf: (document) => matches.find((match) => match.source === document).score };
}

test('near-duplicates get a second look among all the free documents of a small job', async () => {
  const { pool, scoreOf } = await secondLook(undefined);
  expect([pool.source.length, pool.target.length]).toEqual([41, 41]);
  expect([scoreOf(source[0]), scoreOf(copy)]).toEqual([0.4, 0.9]);
});

test('in a large job they meet only their candidates and a few more, at the odds of the whole', async () => {
  const { pool, scoreOf } = await secondLook(4);
  expect(pool.source).toHaveLength(5);
  expect(pool.target).toHaveLength(4);
  expect(pool.source).toEqual(expect.arrayContaining([source[0], copy]));
  expect(pool.target).toEqual(expect.arrayContaining([target[0], target[7], target[40]]));
  expect(scoreOf(source[0])).toBe(0.4);
  expect(scoreOf(copy) / (1 - scoreOf(copy))).toBeCloseTo((9 * 4) / 41);
});

test('a family with more members than a source has runners-up meets all the free targets', async () => {
  const large = { ...families, source: new Map([[source[0], [source[0], copy, ...documents('more', 3)]]]) };
  const { pool, scoreOf } = await secondLook(4, large);
  expect([pool.source.length, pool.target.length, scoreOf(copy)]).toEqual([8, 41, 0.9]);
});
