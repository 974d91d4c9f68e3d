import { expect, test } from 'vitest';
import { dice, wordPairs } from '../src/index.js';

const texts = [
  { source: 'Constructor, red!', target: '红屋' },
  { source: 'constructor', target: '屋' },
  { source: 'RED', target: '红' },
  { source: '', target: '' },
];

test('words that always go together share ln 2 nats when they are in half of the texts', () => {
  expect(wordPairs(texts)).toEqual([
    { source: 'constructor', target: '屋', score: expect.closeTo(Math.LN2) },
    { source: 'red', target: '红', score: expect.closeTo(Math.LN2) },
  ]);
});

test('a measure comes by name or as a plugin, with any number of partners', () => {
  const scores = (measure) => wordPairs(texts, { measure, partners: 2 }).map(({ score }) => score);
  expect(scores('dice')).toEqual([1, 1, 0.5, 0.5]);
  expect(scores(dice)).toEqual(scores({ name: 'dice' }));
  expect(() => wordPairs(texts, { partners: 0 })).toThrow(/partners/);
  expect(wordPairs([])).toEqual([]);
});
