import { createRegistry, definePlugin, seededRandom } from '@isogloss/core';
import { checkPlugin, sampleMatrix, sampleScores } from '@isogloss/core/testing';
import { toRows } from '@isogloss/linalg';
import {
  augment,
  flow,
  hungarian,
  lp,
  match,
  relative,
  selectionPlugins,
  threshold,
} from '@isogloss/selection';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

const total = (matrix) => matrix.values.reduce((sum, value) => sum + value, 0);
const pattern = (matrix) => toRows(matrix).map((row) => row.join(''));

function randomTable(seed, rows, columns, draw) {
  const random = seededRandom(seed);
  const share = 0.2 + 0.7 * random.uniform();
  return Array.from({ length: rows }, () =>
    Array.from({ length: columns }, () => (random.uniform() < share ? draw(random) : 0)),
  );
}

// The kit holds each matcher against brute force.
test.each(selectionPlugins)('the $kind $name conforms', (plugin) => checkPlugin(plugin));

describe('matchers', () => {
  test.each([
    ['real weights', (random) => random.uniform() - 0.1],
    ['many ties', (random) => 1 + random.integer(2)],
    ['tiny weights', (random) => 1e-12 * random.uniform()],
    ['weights far apart', (random) => 10 ** (-4 * random.uniform())],
    ['weights close together', (random) => 1 - 1e-4 * random.uniform()],
  ])('all three reach the same optimum with %s', (_, draw) => {
    const size = fc.integer({ min: 1, max: 9 });
    fc.assert(
      fc.property(fc.nat(), size, size, fc.integer({ min: 1, max: 4 }), (seed, rows, columns, k) => {
        const weights = sampleMatrix(randomTable(seed, rows, columns, draw));
        const [first, ...others] = [flow, hungarian, lp].map((plugin) =>
          total(plugin.create().match(weights, k)),
        );
        for (const other of others) expect(Math.abs(other - first)).toBeLessThanOrEqual(1e-7 * first);
      }),
    );
  });

  test.each([1, 2, 3])('flow equals the linear programme where paths are long, at k = %i', (k) => {
    // Everyone wants the same columns, so that each new row displaces many.
    const random = seededRandom(k);
    const table = Array.from({ length: 30 }, (_, i) =>
      Array.from({ length: 24 }, (_, j) =>
        random.uniform() < 0.5 ? (i + 1) * (j + 1) + 20 * random.uniform() : 0,
      ),
    );
    const [ours, theirs] = [flow, lp].map((plugin) => total(plugin.create().match(sampleMatrix(table), k)));
    expect(ours / theirs).toBeCloseTo(1, 7);
  });

  test.each([flow, hungarian, lp])('$name refuses NaN and a fractional k', (plugin) => {
    expect(() => plugin.create().match(sampleMatrix([[1, Number.NaN]]), 1)).toThrow(/finite.*NaN/);
    expect(() => plugin.create().match(sampleMatrix([[1]]), 1.5)).toThrow(/k = 1.5/);
    expect(plugin.create().match(sampleMatrix([[1]]), 0).values).toHaveLength(0);
  });

  test.each(['hungarian', 'lp'])('Match by %s thins a problem past its limit, with a note', (name) => {
    const table = randomTable(1, 40, 40, (random) => random.uniform() ** 8);
    const notes = [];
    const select = (matcher) =>
      toRows(
        match.create({ k: 2, matcher }).select(sampleScores(table), { note: (note) => notes.push(note) }),
      );
    const worth = (mask) => mask.flat().reduce((sum, kept, at) => sum + kept * table.flat()[at], 0);
    const [best, thinned] = [select('flow'), select({ name, maxSize: 100 })];
    expect(Math.max(...thinned.map((row) => row.filter(Boolean).length))).toBe(2);
    expect(worth(thinned) / worth(best)).toBeGreaterThan(0.9);
    expect(notes).toEqual([expect.stringMatching(/only \d+ of the 666 candidate pairs/)]);
  });

  test.each([hungarian, lp])('the limit of $name applies to each connected component', (plugin) => {
    const blocks = Array.from({ length: 20 }, (_, i) =>
      Array.from({ length: 20 }, (_, j) => +(i >> 1 === j >> 1)),
    );
    const matcher = plugin.create({ maxSize: 4 });
    expect(total(matcher.match(sampleMatrix(blocks), 1))).toBe(20);
    expect(() => matcher.match(sampleMatrix(blocks.map((row) => row.map(() => 1))), 1)).toThrow(
      /limit is 4.*"flow"/,
    );
  });
});

describe('selectors', () => {
  // The first column is a frequent word that every row likes best.
  const scores = sampleScores([
    [9, 8, 0],
    [7, 1, 2],
    [6, 3, -1],
  ]);
  const monolingual = sampleScores(
    [
      [9, 5, 1, 0],
      [5, 9, 4, 0],
      [1, 4, 9, 2],
      [0, 0, 2, 9],
    ],
    { monolingual: true },
  );

  test('threshold goes by value or by number of entries', () => {
    expect(pattern(threshold.create({ value: 6 }).select(scores))).toEqual(['110', '100', '000']);
    expect(pattern(threshold.create({ entries: 5 }).select(scores))).toEqual(['110', '100', '110']);
    expect(pattern(threshold.create({ entries: 6 }).select(monolingual))).toEqual([
      '1100',
      '1100',
      '0010',
      '0001',
    ]);
    expect(() => threshold.create({ value: 1, entries: 1 })).toThrow(/both/);
  });

  test('relative takes the union of both directions', () => {
    expect(pattern(relative.create({ k: 1 }).select(scores))).toEqual(['110', '101', '100']);
    expect(pattern(relative.create({ k: 2 }).select(monolingual))).toEqual(['1100', '1110', '0111', '0011']);
  });

  test.each(['flow', 'hungarian', 'lp'])('match by %s gives the frequent word one partner', (matcher) => {
    expect(pattern(match.create({ k: 1, matcher }).select(scores))).toEqual(['010', '001', '100']);
    expect(pattern(match.create({ k: 2, matcher }).select(monolingual))).toEqual([
      '1100',
      '1100',
      '0011',
      '0011',
    ]);
  });

  test('monolingual Match(1) is the identity, and reads no scores', () => {
    const unread = { rows: 2, columns: 2, monolingual: true };
    expect(pattern(match.create({ k: 1 }).select(unread))).toEqual(['10', '01']);
  });

  test('match takes a matcher from the registry', () => {
    const all = definePlugin('matcher', { name: 'all', create: () => ({ match: (weights) => weights }) });
    const selector = match.create({ k: 1, candidates: 1, matcher: 'all' }, createRegistry([all]));
    expect(pattern(selector.select(scores))).toEqual(['110', '101', '100']);
    expect(() => match.create({ matcher: 'all' })).toThrow(/flow, hungarian, lp/);
  });
});

test('augmentation links the partners of linked words', () => {
  const [xx, xy, yy] = [
    ['110', '110', '001'],
    ['1000', '1000', '0001'],
    ['1010', '0100', '1010', '0001'],
  ].map((rows) => sampleMatrix(rows.map((row) => [...row].map(Number))));
  expect(pattern(augment({ xx, xy, yy }))).toEqual(['1010', '1010', '0001']);
  expect(() => augment({ xy })).toThrow(/each of the three/);
});

test('relative keeps as many entries as it is asked for, and at a whole rank the same as by k', () => {
  const scores = sampleScores(randomTable(1, 30, 30, (random) => random.uniform()));
  const [one, two] = [1, 2].map((k) => relative.create({ k }).select(scores));
  expect(total(two)).toBeGreaterThan(60);
  expect(total(relative.create({ entries: 60 }).select(scores))).toBe(60);
  expect(pattern(relative.create({ entries: total(one) }).select(scores))).toEqual(pattern(one));
});
