import { seededRandom } from '@isogloss/core';
import { flow } from '@isogloss/selection';
import { expect, test } from 'vitest';
import { pairUp } from '../src/index.js';

/** Of 60 rows, the first 30 have a mate: the column after their own. */
function planted(scale, shift) {
  const random = seededRandom(1);
  return Array.from({ length: 60 }, (_, row) =>
    Array.from(
      { length: 60 },
      (_, column) => shift + scale * (random.normal() + (row < 30 && column === row + 1 ? 8 : 0)),
    ),
  );
}

const ends = (links) => links.map(({ source, target }) => [source, target]).sort(([a], [b]) => a - b);

test.each([
  [0.01, 0.5],
  [1000, -7],
])('finds the planted pairs and no others, at scale %d', (scale, shift) => {
  const links = pairUp(planted(scale, shift));
  expect(ends(links)).toEqual(Array.from({ length: 30 }, (_, row) => [row, row + 1]));
  expect(pairUp(planted(scale, shift), { matcher: flow.create() })).toEqual(links);
});

test('is not sure of equal scores, and refuses NaN', () => {
  expect(pairUp(planted(0, 1))).toEqual([]);
  expect(pairUp([])).toEqual([]);
  expect(() => pairUp([[Number.NaN]])).toThrow(/NaN/);
});
