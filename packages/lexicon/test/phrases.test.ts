import { sampleBatch } from '@isogloss/core/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { extractPhrases } from '../src/extract.js';
import { buildPhraseTable, mosesLines } from '../src/index.js';
import { packLinks } from '../src/links.js';

function tableOf(rows, options) {
  const [source, target] = [0, 1].map((side) => sampleBatch(rows.map((row) => row[side])).tokens);
  const links = packLinks(rows.map((row) => row[2].split(' ').map((link) => link.split('-').map(Number))));
  return buildPhraseTable({ source, target }, links, options);
}

const ROWS = [
  ['maison bleue', 'blue house', '0-1 1-0'],
  ['maison', 'house', '0-0'],
  ['maison', 'a home', '0-1'],
  ['foyer', 'home', '0-0'],
];

test('extracts exactly the span pairs that hold a link and that no link leaves', () => {
  const position = fc.integer({ min: 0, max: 4 });
  const spans = [0, 1, 2, 3, 4]
    .flatMap((from) => [1, 2, 3].map((length) => [from, from + length]))
    .filter(([, to]) => to <= 5);
  fc.assert(
    fc.property(fc.uniqueArray(fc.tuple(position, position), { selector: String, maxLength: 7 }), (links) => {
      const expected = spans.flatMap(([a, b]) =>
        spans
          .filter(([c, d]) => {
            const inside = links.map(([i, j]) => [a <= i && i < b, c <= j && j < d]);
            return inside.some(([i]) => i) && inside.every(([i, j]) => i === j);
          })
          .map(([c, d]) => `${a} ${b} ${c} ${d}`),
      );
      const found = [...extractPhrases(links.sort(), { source: 5, target: 5 }, 3)];
      expect(
        found.map(({ start, end }) => `${start.source} ${end.source} ${start.target} ${end.target}`).sort(),
      ).toEqual(expected.sort());
    }),
  );
});

test("writes scores worked out by hand, in Moses's layout", () => {
  expect([...mosesLines(tableOf(ROWS, { smoothing: 'none' }))]).toEqual([
    'maison ||| house ||| 1 1 0.5 0.666667 ||| 0-0 ||| 2 4 2',
    'maison ||| a home ||| 1 0.5 0.25 0.333333 ||| 0-1 ||| 1 4 1',
    'maison ||| home ||| 0.5 0.5 0.25 0.333333 ||| 0-0 ||| 2 4 1',
    'maison bleue ||| blue house ||| 1 1 1 0.666667 ||| 0-1 1-0 ||| 1 1 1',
    'bleue ||| blue ||| 1 1 1 1 ||| 0-0 ||| 1 1 1',
    'foyer ||| home ||| 0.5 0.5 1 1 ||| 0-0 ||| 2 1 1',
  ]);
});

test('smooths by Kneser-Ney', () => {
  // Five entries were seen once and one twice; maison has three of the six, and house one.
  const discount = 6 / (6 + 2 * 2);
  expect(tableOf(ROWS).targetGivenSource[0]).toBeCloseTo(
    (2 - discount) / 4 + ((discount * 3) / 4) * (1 / 6),
    6,
  );
});

test('learns which phrases move', () => {
  const { movesEarlier, movesLater } = tableOf(ROWS);
  const [house, blue, home] = [0, 4, 5];
  expect(movesEarlier[blue]).toBeGreaterThan(0.5);
  expect(movesLater[blue]).toBeLessThan(0.1);
  expect(movesLater[house]).toBeGreaterThan(5 * movesLater[home]);
});

test("keeps Moses's syntax out of words", () => {
  const [line] = mosesLines(tableOf([['|||', "[<'&]", '0-0']]));
  expect(line.split(' ||| ').slice(0, 2)).toEqual(['&#124;&#124;&#124;', '&#91;&lt;&apos;&amp;&#93;']);
});
