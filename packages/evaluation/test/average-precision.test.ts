import fc from 'fast-check';
import { expect, test } from 'vitest';
import { averagePrecision } from '../src/average-precision.js';

test('averages the precision at each relevant item', () => {
  expect(averagePrecision([0.9, 0.8, 0.7, 0.1], [true, false, true, false])).toBeCloseTo((1 + 2 / 3) / 2);
  expect(averagePrecision([1, 2], [false, false])).toBe(0);
});

test('follows its definition when scores tie', () => {
  const items = fc.array(fc.record({ score: fc.integer({ min: 0, max: 4 }), relevant: fc.boolean() }));
  fc.assert(
    fc.property(items, (all) => {
      const hits = all.filter(({ relevant }) => relevant);
      const above = (list, least) => list.filter(({ score }) => score >= least).length;
      const expected = hits.reduce(
        (sum, { score }) => sum + above(hits, score) / above(all, score) / hits.length,
        0,
      );
      expect(
        averagePrecision(
          all.map(({ score }) => score),
          all.map(({ relevant }) => relevant),
        ),
      ).toBeCloseTo(expected);
    }),
  );
});

test('refuses NaN and unequal lengths', () => {
  expect(() => averagePrecision([1, Number.NaN], [true, false])).toThrow('Score 2 is NaN');
  expect(() => averagePrecision([1], [])).toThrow('1 scores and 0 judgements');
});
