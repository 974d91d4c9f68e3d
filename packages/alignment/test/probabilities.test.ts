import { defaultContext, seededRandom } from '@isogloss/core';
import { dense, fromRows, gram, normalizeRows, toRows } from '@isogloss/linalg';
import { flow } from '@isogloss/selection';
import { describe, expect, test } from 'vitest';
import { logRatio } from '../src/calibration.js';
import { fitChoices } from '../src/choice-model.js';
import { fixedPoint } from '../src/fixed-point.js';
import {
  assign,
  candidatesOf,
  fitCalibration,
  fitFusion,
  inferCalibration,
  NO_HUBNESS,
  propagate,
  recentre,
  UNCALIBRATED,
} from '../src/index.js';
import { MatchingBeliefs } from '../src/marginals.js';
import { allowForSwaps } from '../src/swaps.js';

const SIZE = 300;
const diagonal = Int32Array.from({ length: SIZE }, (_, row) => row);

/** Standard normal scores, raised by `lift` for the first `mates` pairs of the diagonal. */
function noisyScores(lift, seed, mates = SIZE) {
  const random = seededRandom(seed);
  const values = Float32Array.from({ length: SIZE * SIZE }, random.normal);
  for (let row = 0; row < mates; row++) values[row * SIZE + row] += lift;
  return dense(SIZE, SIZE, values);
}

function linksOf(scores, calibration, options = {}) {
  const settings = { hubness: NO_HUBNESS, calibration, matcher: flow.create(), allPaired: false, ...options };
  return assign(candidatesOf(scores, NO_HUBNESS), settings).links;
}

describe('the choice model', () => {
  const flat = { centre: 0, precision: 1e-9, least: -Infinity };
  const threeToOne = [
    { features: Float64Array.of(1, 0), count: 300 },
    { features: Float64Array.of(0, 1), count: 100 },
  ];

  test('finds the log odds', () => expect(fitChoices(threeToOne, [flat])[0]).toBeCloseTo(Math.log(3), 2));
  test('keeps to a bound', () =>
    expect(fitChoices(threeToOne, [{ ...flat, centre: 5, least: 2 }])[0]).toBe(2));
});

describe('fusion', () => {
  test('weighs normal channels by their separation, and gives none to one that misleads', () => {
    const { weights } = fitFusion([noisyScores(2, 1), noisyScores(1, 2), noisyScores(-1, 3)], diagonal, {
      hubness: false,
    });
    expect(Math.abs(weights[0] - 2)).toBeLessThan(0.2);
    expect(Math.abs(weights[1] - 1)).toBeLessThan(0.2);
    expect(weights[2]).toBe(0);
  });

  test('stays finite when the pairs are all easy', () => {
    expect(fitFusion([noisyScores(50, 1)], diagonal, { hubness: true }).weights[0]).toBeLessThan(5);
  });

  test('learns to take off what hubs add', () => {
    const scores = noisyScores(3, 4);
    const bias = Array.from({ length: SIZE }, seededRandom(5).normal);
    const withHubs = dense(
      SIZE,
      SIZE,
      scores.values.map((value, at) => value + bias[at % SIZE] + bias[Math.floor(at / SIZE)]),
    );
    expect(fitFusion([withHubs], diagonal, { hubness: true }).hubness.strength).toBeGreaterThan(0.8);
  });
});

describe('marginals', () => {
  test('give a document with thousands of faint edges one mate at most', () => {
    const [sizes, random] = [{ source: 5000, target: 8 }, seededRandom(1)];
    const edges = { length: sizes.source * sizes.target };
    const graph = {
      sizes,
      source: Int32Array.from(edges, (_, edge) => Math.floor(edge / sizes.target)),
      target: Int32Array.from(edges, (_, edge) => edge % sizes.target),
      logRatios: Float64Array.from(edges, () => 2 * random.normal() - 2),
      missed: 0,
    };
    const totals = new Float64Array(sizes.target);
    for (const [edge, probability] of new MatchingBeliefs(graph, true).given(graph).probabilities.entries())
      totals[graph.target[edge]] += probability;
    // Each target's edges weigh about 5,000 · 8 / 4,993 in all, against 1 for staying unmatched.
    for (const total of totals) expect(Math.abs(total - 8 / 9)).toBeLessThan(0.02);
  });

  test('are exact on a tree', () => {
    // Two sources, three targets, both paired: an edge weighs ratio · 2 / (1 · 2).
    const edges = [
      [0, 0, 3],
      [0, 1, 5],
      [1, 1, 7],
      [1, 2, 0.5],
    ];
    const column = (at) => edges.map((edge) => edge[at]);
    const graph = {
      sizes: { source: 2, target: 3 },
      source: Int32Array.from(column(0)),
      target: Int32Array.from(column(1)),
      logRatios: Float64Array.from(column(2), Math.log),
      missed: 0,
    };
    const matchings = [[], [0], [1], [2], [3], [0, 2], [0, 3], [1, 3]];
    const weigh = (sets) =>
      sets.reduce((sum, set) => sum + set.reduce((product, e) => product * edges[e][2], 1), 0);
    for (const [e, found] of new MatchingBeliefs(graph, true).given(graph).probabilities.entries()) {
      expect(found).toBeCloseTo(weigh(matchings.filter((set) => set.includes(e))) / weigh(matchings), 10);
    }
  });
});

describe('calibration', () => {
  const calibration = fitCalibration(noisyScores(4, 1), diagonal, NO_HUBNESS, 4);

  test('recovers the ratio of two normal densities', () => {
    // Above 3.5 the sample has too few non-mates to estimate their density.
    for (const score of [2.5, 3, 3.5])
      expect(Math.abs(logRatio(calibration, score) - (4 * score - 8))).toBeLessThan(0.4);
  });

  test.each([0, 30, 150, 300])('gives honest probabilities when %i of 300 have mates', (mates) => {
    const links = linksOf(noisyScores(4, 7, mates), calibration).filter(
      ({ probability }) => probability >= 0.5,
    );
    const right = links.filter(({ source, target }) => source === target && source < mates).length;
    const expected = links.reduce((sum, { probability }) => sum + probability, 0);
    expect(Math.abs(expected - right) / Math.max(50, links.length)).toBeLessThan(0.1);
    // Normal scores have a lighter tail than any text, so the model errs towards caution here.
    expect(right).toBeGreaterThanOrEqual(0.1 * mates);
  });

  test('holds in a job whose scores all run high or low', () => {
    const scores = noisyScores(4, 7, 150);
    const expectedAfter = (shift) =>
      linksOf(
        dense(
          SIZE,
          SIZE,
          scores.values.map((score) => score + shift),
        ),
        calibration,
      ).reduce((sum, { probability }) => sum + probability, 0);
    for (const shift of [-0.1, 0.1])
      expect(Math.abs(expectedAfter(shift) / expectedAfter(0) - 1)).toBeLessThan(0.15);
  });

  test("a large job takes off most of a model's bias", () => {
    const scores = noisyScores(4, 7, 150);
    const logOddsAfter = (bias) => {
      const { probability } = linksOf(scores, {
        ...calibration,
        intercept: calibration.intercept + bias,
      })[20];
      return Math.log(probability / (1 - probability));
    };
    expect(Math.abs(logOddsAfter(1) - logOddsAfter(0))).toBeLessThan(0.4);
  });

  test('the functions that once adapted it still give one that works', () => {
    const scores = noisyScores(8, 9, 150);
    const candidates = candidatesOf(scores, NO_HUBNESS);
    for (const given of [
      recentre(calibration, candidates, NO_HUBNESS),
      inferCalibration(candidates, NO_HUBNESS, false),
    ])
      expect(
        linksOf(scores, given).filter(
          ({ source, target, probability }) => source === target && probability > 0.5,
        ).length,
      ).toBeGreaterThan(145);
  });

  test('near-duplicates share a pair without splitting its probability', () => {
    const originals = { source: [0], target: [0, 1, 0] };
    expect(linksOf(fromRows([[9, 0, 9]]), calibration, { originals })[0].probability).toBeGreaterThan(0.95);
  });

  test('evidence can overturn the first choice', () => {
    const evidence = ({ links: [first] }) => [{ chance: 1, pairs: [{ ...first, logRatio: -9 }] }];
    expect(linksOf(fromRows([[6.2, 6, 0]]), calibration, { evidence })[0].target).toBe(1);
  });

  test('a pair is no surer than the hypotheses that bear it out', () => {
    const evidence = ({ links: [first] }) => [
      { chance: 0.7, pairs: [{ ...first, logRatio: -40 }] },
      { chance: 0.3, pairs: [{ ...first, logRatio: 40 }] },
    ];
    expect(linksOf(fromRows([[6]]), calibration, { evidence })[0].probability).toBeCloseTo(0.3, 3);
  });

  test('lookalikes cast doubt on a few pairs among many documents, and none where all have mates', () => {
    const evidence = () => [{ chance: 1, pairs: [], lookalikes: 0.05 }];
    const surest = (mates) => linksOf(noisyScores(12, 7, mates), UNCALIBRATED, { evidence })[0].probability;
    expect(surest(10)).toBeLessThan(0.5);
    expect(surest(SIZE)).toBeGreaterThan(0.99);
  });

  test('two pairs that could swap partners are as sure as the odds of the swap allow', () => {
    const graph = {
      sizes: { source: 2, target: 2 },
      source: Int32Array.of(0, 0, 1, 1),
      target: Int32Array.of(0, 1, 0, 1),
      logRatios: Float64Array.of(30 + Math.log(3), 30, 30, 30),
      missed: 0,
    };
    const { probabilities } = new MatchingBeliefs(graph, true).given(graph);
    expect(probabilities[0]).toBeGreaterThan(0.99);
    allowForSwaps(graph, Int32Array.of(0, 2, 4), probabilities);
    for (const [edge, exact] of [0.75, 0.25, 0.25, 0.75].entries())
      expect(probabilities[edge]).toBeCloseTo(exact, 4);
  });

  test('a tie is never likelier than not', () => {
    const [link] = linksOf(fromRows([[9, 9]]), calibration);
    expect(link.probability).toBeLessThanOrEqual(0.5);
  });

  test('a forbidden pair gives way to the next best, and no document is used twice', () => {
    const scores = fromRows([
      [9, 6, 0],
      [8, 0, 5],
    ]);
    const pairsOf = (options) =>
      linksOf(scores, calibration, options)
        .map(({ source, target }) => [source, target])
        .sort();
    expect(pairsOf({ isForbidden: (source, target) => source === 0 && target === 1 })).toEqual([
      [0, 0],
      [1, 2],
    ]);
  });

  test.each([0, 150])('with no known pairs, finds %i clear mates and invents next to none', (mates) => {
    const scores = noisyScores(8, 9, mates);
    const links = linksOf(scores, UNCALIBRATED);
    const likely = links.filter(({ probability }) => probability >= 0.5);
    const right = likely.filter(({ source, target }) => source === target && source < mates).length;
    expect(right).toBeGreaterThanOrEqual(0.97 * mates);
    expect(likely.length - right).toBeLessThanOrEqual(3);
  });
});

test('a bunch of high non-mates counts for less than a pair that stands alone at the same score', () => {
  const scores = noisyScores(8, 9, 150);
  for (const [source, target] of [
    [200, 210],
    [200, 211],
    [200, 212],
    [201, 210],
    [202, 210],
    [250, 260],
  ])
    scores.values[source * SIZE + target] = source === 200 && target === 210 ? 7 : source === 250 ? 7 : 6;
  const { candidatesOf: of } = assign(candidatesOf(scores, NO_HUBNESS), {
    hubness: NO_HUBNESS,
    calibration: UNCALIBRATED,
    matcher: flow.create(),
    allPaired: false,
  });
  const odds = ([{ probability }]) => probability / (1 - probability);
  expect(odds(of(250))).toBeGreaterThan(10 * odds(of(200)));
});

test('structure finds the mates that a faint seed misses', () => {
  const random = seededRandom(2);
  const points = normalizeRows(dense(SIZE, 40, Float32Array.from({ length: SIZE * 40 }, random.normal)));
  const seed = noisyScores(2, 3);
  const firsts = (scores) => toRows(scores).filter((row, at) => row[at] === Math.max(...row)).length;
  expect(firsts(seed)).toBeLessThan(0.3 * SIZE);
  expect(
    firsts(propagate(seed, { source: gram(points), target: gram(points) }, defaultContext)),
  ).toBeGreaterThan(0.9 * SIZE);
});

test('counts the mates of a large job that lie far above where they were expected', () => {
  const [size, random] = [10_000, seededRandom(3)];
  const lists = Array.from({ length: size }, (_, source) => {
    // The best of `size` exponential scores lie at ln(size / t), for the arrivals t of a Poisson process.
    let arrival = 0;
    const list = Array.from({ length: 6 }, () => {
      arrival -= Math.log(1 - random.uniform());
      return { document: random.integer(size), score: Math.log(size / arrival) };
    });
    if (source < size / 2) list[5] = { document: source, score: 19 + 3 * random.normal() };
    return list.sort((a, b) => b.score - a.score);
  });
  const pool = { crowds: lists.map(() => ({ sum: 0, next: 0 })), inBackground: 0 };
  const { mates } = assign(
    { source: pool, target: pool, lists },
    { hubness: NO_HUBNESS, calibration: UNCALIBRATED, matcher: flow.create(), allPaired: false },
  );
  expect(Math.abs(mates / size - 0.5)).toBeLessThan(0.1);
});

describe('fixedPoint', () => {
  test.each([0, 0.3, 0.63, 1])('finds %f, and asks a flat function less often than a steep one', (root) => {
    const calls = [0.05, 0.99].map((slope) => {
      let count = 0;
      const found = fixedPoint((share) => {
        count++;
        return root + slope * (share - root);
      });
      expect(Math.abs(found - root)).toBeLessThanOrEqual(2 ** -10);
      return count;
    });
    expect(calls[0]).toBeLessThan(calls[1] - 3);
  });
});
