import { seededRandom } from '@isogloss/core';
import { checkPlugin } from '@isogloss/core/testing';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  accuracy,
  bootstrapInterval,
  compareLinks,
  crossValidationSplits,
  holdOutSplit,
  mean,
  metricPlugins,
  mrr,
  pairedTTest,
  recall,
  scoreRanks,
  standardDeviation,
  syntheticViews,
} from '../src/index.js';
import scipy from './fixtures/t-test.json' with { type: 'json' };

const range = (length) => Array.from({ length }, (_, at) => at);

describe('metrics', () => {
  test.each(metricPlugins)('$name conforms', (plugin) => checkPlugin(plugin));

  test('score the ranks of the mates', () => {
    const ranks = [1, 2, 4, 1];
    expect(scoreRanks(accuracy.create(), ranks)).toBe(0.5);
    expect(scoreRanks(mrr.create(), ranks)).toBe(2.75 / 4);
    expect(scoreRanks(recall.create({ k: 2 }), ranks)).toBe(0.75);
  });

  test('a metric for which lower is better does not conform', async () => {
    const meanRank = { ...mrr, create: () => ({ ofRank: (rank) => rank }) };
    await expect(checkPlugin(meanRank)).rejects.toThrow('higher must mean better');
  });
});

describe('compareLinks', () => {
  const links = (...ids) => ids.map(([source, target]) => ({ source, target }));

  test('counts a repeated link once', () => {
    expect(compareLinks(links('ax', 'ax', 'bz'), links('ax', 'by', 'cz', 'dw'))).toEqual({
      found: 2,
      gold: 4,
      correct: 1,
      precision: 0.5,
      recall: 0.25,
      f1: 1 / 3,
    });
  });

  test('keeps ids apart whatever they hold', () => {
    expect(compareLinks(links(['a\tb', 'c']), links(['a', 'b\tc'])).correct).toBe(0);
  });

  test('gives 0 for empty lists', () => {
    expect(compareLinks([], [])).toMatchObject({ precision: 0, recall: 0, f1: 0 });
  });
});

describe('splits', () => {
  test('every fold divides all items, and every item is tested once', () => {
    fc.assert(
      fc.property(
        fc.integer({ min: 7, max: 60 }),
        fc.integer({ min: 3, max: 7 }),
        fc.nat(),
        (count, folds, seed) => {
          const splits = crossValidationSplits(range(count), { folds, seed });
          const sorted = (items) => items.toSorted((a, b) => a - b);
          for (const { train, validation, test } of splits) {
            expect(sorted([...train, ...validation, ...test])).toEqual(range(count));
          }
          expect(sorted(splits.flatMap(({ test }) => test))).toEqual(range(count));
        },
      ),
    );
  });

  test('have the sizes asked for', () => {
    const sizes = ({ train, validation, test }) => [train.length, validation.length, test.length];
    expect(sizes(crossValidationSplits(range(50))[4])).toEqual([30, 10, 10]);
    expect(sizes(holdOutSplit(range(50), { test: 0.4, validation: 0.1 }))).toEqual([25, 5, 20]);
  });

  test('refuse what cannot be split', () => {
    expect(() => crossValidationSplits(range(4))).toThrow('too few');
    expect(() => crossValidationSplits(range(9), { folds: 2 })).toThrow('from 3');
    expect(() => holdOutSplit(range(9), { test: 0.6, validation: 0.4 })).toThrow('below 1');
  });
});

describe('pairedTTest', () => {
  test.each(scipy.cases)('agrees with SciPy on $name', async ({ a, b, statistic, p }) => {
    const result = await pairedTTest(a, b);
    expect(result.statistic / statistic).toBeCloseTo(1, 10);
    expect(result.p / p).toBeCloseTo(1, 8);
  });

  test('decides lists whose differences do not vary', async () => {
    expect((await pairedTTest([1, 0, 1], [1, 0, 1])).p).toBe(1);
    expect((await pairedTTest([1, 1, 1], [0, 0, 0])).p).toBe(0);
  });

  test('refuses lists that are not paired', () =>
    expect(pairedTTest([1, 2], [1])).rejects.toThrow('same length'));
});

test('the bootstrap interval of a large sample is the normal one', () => {
  const values = Float64Array.from({ length: 400 }, seededRandom(1).normal);
  const { low, high } = bootstrapInterval(values, { samples: 4000 });
  const half = (1.96 * standardDeviation(values)) / 20;
  expect(low).toBeCloseTo(mean(values) - half, 2);
  expect(high).toBeCloseTo(mean(values) + half, 2);
});

test('synthetic views differ, feature by feature, by a constant and the noise', () => {
  const options = { pairs: 3000, latent: 5, features: 4, noise: 2, seed: 3 };
  const { source, target } = syntheticViews(options);
  for (const feature of range(4)) {
    const gaps = range(3000).map(
      (pair) => source.values[pair * 4 + feature] - target.values[pair * 4 + feature],
    );
    expect(standardDeviation(gaps) / (2 * Math.SQRT2)).toBeCloseTo(1, 1);
  }
  expect(syntheticViews(options).source).toEqual(source);
  expect(syntheticViews({ ...options, seed: 4 }).source).not.toEqual(source);
});
