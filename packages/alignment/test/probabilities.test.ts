import { seededRandom } from '@isogloss/core';
import { dense, fromRows } from '@isogloss/linalg';
import { flow } from '@isogloss/selection';
import { describe, expect, test } from 'vitest';
import { logRatio } from '../src/calibration.js';
import { fitChoices } from '../src/choice-model.js';
import {
  assign,
  candidatesOf,
  fitCalibration,
  fitFusion,
  inferCalibration,
  NO_HUBNESS,
  recentre,
} from '../src/index.js';
import { matchProbabilities } from '../src/marginals.js';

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
      sources: 2,
      targets: 3,
      source: Int32Array.from(column(0)),
      target: Int32Array.from(column(1)),
      logRatios: Float64Array.from(column(2), Math.log),
      missed: new Float64Array(2),
    };
    const matchings = [[], [0], [1], [2], [3], [0, 2], [0, 3], [1, 3]];
    const weigh = (sets) =>
      sets.reduce((sum, set) => sum + set.reduce((product, e) => product * edges[e][2], 1), 0);
    for (const [e, found] of matchProbabilities(graph, true).entries()) {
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
    expect(Math.abs(expected - right) / Math.max(50, links.length)).toBeLessThan(0.06);
    expect(right).toBeGreaterThanOrEqual(0.3 * mates);
  });

  test('is shifted back up in a job whose scores all run low', () => {
    const scores = noisyScores(4, 7, 0);
    const shiftFor = (drop) => {
      const lowered = dense(
        SIZE,
        SIZE,
        scores.values.map((score) => score - drop),
      );
      return recentre(calibration, candidatesOf(lowered, NO_HUBNESS), NO_HUBNESS).intercept;
    };
    // The density of normal scores near 2.7 falls by 2.7 · 0.1 in the log.
    expect(Math.abs(shiftFor(0.1) - shiftFor(0) - 0.27)).toBeLessThan(0.12);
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
    const links = linksOf(scores, inferCalibration(candidatesOf(scores, NO_HUBNESS), NO_HUBNESS, false));
    const likely = links.filter(({ probability }) => probability >= 0.5);
    const right = likely.filter(({ source, target }) => source === target && source < mates).length;
    expect(right).toBeGreaterThanOrEqual(0.97 * mates);
    expect(likely.length - right).toBeLessThanOrEqual(3);
  });
});
