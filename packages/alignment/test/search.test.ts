import { seededRandom } from '@isogloss/core';
import { fromRows, sliceRows, toRows, toSparse } from '@isogloss/linalg';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { crowding, crowdsOf, Search, scoreAll, scorePairs, sketchOf } from '../src/index.js';
import { largest } from '../src/largest.js';

const channels = [
  { name: 'dense', weight: 2 },
  { name: 'sparse', weight: 0.5 },
  { name: 'ratio', weight: 0.3, compare: (source, target) => -Math.abs(source[0] - 2 * target[0]) },
];

function vectors(count, seed) {
  const random = seededRandom(seed);
  const matrix = (columns, entry) =>
    fromRows(Array.from({ length: count }, () => Array.from({ length: columns }, entry)));
  return [
    matrix(7, random.normal),
    toSparse(matrix(300, () => (random.uniform() < 0.25 ? random.uniform() : 0))),
    matrix(1, random.uniform),
  ];
}

function byHand(sources, targets) {
  const [a, b] = [sources.map(toRows), targets.map(toRows)];
  const dot = (x, y) => x.reduce((sum, value, k) => sum + value * y[k], 0);
  return a[0].map((_, i) =>
    b[0].map((_, j) =>
      channels.reduce((sum, { weight, compare = dot }, c) => sum + weight * compare(a[c][i], b[c][j]), 0),
    ),
  );
}

function searchInShards(queries, documents, cuts, settings, atOnce = false) {
  const embed = (all) => ({ vectors: all, sketch: sketchOf(channels, all) });
  const search = new Search(channels, [embed(queries)], { querySide: 'source', ...settings });
  const shards = cuts.map((to, at) => {
    const from = cuts[at - 1] ?? 0;
    const positions = Array.from({ length: to - from }, (_, row) => from + row);
    return {
      ...embed(documents.map((matrix) => sliceRows(matrix, from, to))),
      penalties: Float32Array.from(positions, (position) => (position % 3) / 2),
      keys: Float64Array.from(positions),
    };
  });
  for (const added of atOnce ? [shards.slice(0, 1), shards.slice(1)] : shards.map((shard) => [shard]))
    search.add(added);
  return search.results();
}

const [sources, targets] = [vectors(40, 1), vectors(150, 2)];
const expected = byHand(sources, targets);
const bestByHand = (top) =>
  expected.map((row) =>
    [...row.keys()].sort((a, b) => row[b] - (b % 3) / 2 - (row[a] - (a % 3) / 2)).slice(0, top),
  );

describe('scores', () => {
  test('equal plain loops, from either side and pair by pair', () => {
    const forward = toRows(scoreAll(channels, sources, targets, 'source'));
    const backward = toRows(scoreAll(channels, targets, sources, 'target'));
    const pairs = scorePairs(
      channels,
      { vectors: sources, rows: Int32Array.of(3, 39) },
      { vectors: targets, rows: Int32Array.of(149, 0) },
    );
    for (const [p, [i, j]] of [
      [3, 149],
      [39, 0],
    ].entries()) {
      for (const found of [forward[i][j], backward[j][i], pairs[p]])
        expect(found).toBeCloseTo(expected[i][j], 4);
    }
  });
});

describe('search', () => {
  test('finds what sorting all scores finds', () => {
    const found = searchInShards(sources, targets, [30, 70, 150], { top: 5 }, true);
    expect(found.map((list) => list.map(({ document }) => document))).toEqual(bestByHand(5));
  });

  test('in two stages, gives full scores and finds the best', () => {
    const found = searchInShards(sources, targets, [150], { top: 1, candidates: 20 });
    expect(found.map(([{ document }]) => [document])).toEqual(bestByHand(1));
    for (const [i, [{ document, score }]] of found.entries())
      expect(score).toBeCloseTo(expected[i][document] - (document % 3) / 2, 4);
  });

  test('does not depend on how the collection is cut, even where the first stage loses much', () => {
    const settings = { top: 3, candidates: 3 };
    const whole = searchInShards(sources, targets, [150], settings);
    fc.assert(
      fc.property(fc.uniqueArray(fc.integer({ min: 1, max: 149 }), { maxLength: 4 }), (cuts) => {
        const ends = [...cuts.sort((a, b) => a - b), 150];
        for (const atOnce of [false, true])
          expect(searchInShards(sources, targets, ends, settings, atOnce)).toEqual(whole);
      }),
      { numRuns: 8 },
    );
  });

  test('picks the largest values, with ties in a fixed order', () => {
    fc.assert(
      fc.property(
        fc.array(fc.integer({ min: 0, max: 9 })),
        fc.integer({ min: 1, max: 6 }),
        (values, count) => {
          const keys = Float64Array.from(values.keys(), (at) => -at);
          expect(largest(values, count, 0, keys)).toEqual(
            [...values.keys()].sort((a, b) => values[b] - values[a] || b - a).slice(0, count),
          );
        },
      ),
    );
  });
});

describe('crowding', () => {
  const hubness = { neighbours: 2, strength: 0.5, floor: 0 };
  const scores = fromRows([[1, 9, 3, 5, 0]]);

  test('is the mean of the best scores, without the pair that is judged', () => {
    const [crowd] = crowdsOf(scores, 2);
    expect([crowding(crowd, hubness), crowding(crowd, hubness, 9), crowding(crowd, hubness, 1)]).toEqual([
      7, 4, 7,
    ]);
  });

  test('leaves out a known mate, and never falls below the floor', () => {
    const [crowd] = crowdsOf(scores, 2, () => 1);
    expect([crowding(crowd, hubness), crowding(crowd, { ...hubness, floor: 6 })]).toEqual([4, 6]);
  });
});
