import { defaultContext, defineMeasure, seededRandom } from '@isogloss/core';
import { checkPlugin, sampleMatrix, sampleScores } from '@isogloss/core/testing';
import { toRows } from '@isogloss/linalg';
import {
  covariance,
  dice,
  dictionary,
  llr,
  measurePlugins,
  mi,
  pmi,
  scoreWords,
  yule,
} from '@isogloss/measures';
import { createTeam } from '@isogloss/threads';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';

const team = createTeam({ threads: 2 });
afterAll(() => team.close());

const configured = (plugin, options = {}) => ({ plugin, options });
const wordData = (table, terms = table[0].map((_, id) => `w${id}`)) => ({
  terms,
  counts: sampleMatrix(table),
  weights: sampleMatrix(table),
});
const bilingual = (x, y) => ({ rows: wordData(x), columns: wordData(y), monolingual: false });

function randomCounts(seed, documents, terms, share = 0.4) {
  const random = seededRandom(seed);
  return Array.from({ length: documents }, () =>
    Array.from({ length: terms }, () => (random.uniform() < share ? 1 + random.integer(4) : 0)),
  );
}

function tableOf(scores) {
  return Array.from({ length: scores.rows }, (_, row) => {
    const found = scores.row(row);
    const values = new Array(scores.columns).fill(0);
    for (const [at, column] of found.indices.entries()) values[column] = found.scores[at];
    return values;
  });
}

test.each(measurePlugins)('$name conforms', (plugin) => checkPlugin(plugin));

describe('definitions', () => {
  const counts = { n11: 9, n10: 1, n01: 4, n00: 36 };
  const entropy = (...cells) => -cells.reduce((sum, cell) => sum + (cell / 50) * Math.log(cell / 50), 0);
  const information = entropy(10, 40) + entropy(13, 37) - entropy(9, 1, 4, 36);

  test.each([
    ['mi', mi.create(), information],
    ['llr', llr.create(), 100 * information],
    ['pmi', pmi.create(), Math.log(0.18 / (0.2 * 0.26))],
    ['dice', dice.create(), 18 / 23],
    ['yule', yule.create({ tieBreak: 0 }), (18 - 2) / (18 + 2)],
  ])('%s', (_, measure, expected) => {
    expect(measure.score(counts)).toBeCloseTo(expected, 12);
  });

  test('words that avoid each other have negative information', () => {
    expect(mi.create().score({ n11: 1, n10: 9, n01: 36, n00: 4 })).toBeCloseTo(-information, 12);
  });

  test("Yule's ties go to the pair that overlaps most, and 0/0 is 0", () => {
    const { score } = yule.create();
    expect(score({ n11: 5, n10: 0, n01: 0, n00: 95 })).toBe(1);
    expect(score({ n11: 5, n10: 0, n01: 2, n00: 93 })).toBeGreaterThan(
      score({ n11: 5, n10: 0, n01: 60, n00: 35 }),
    );
    expect(score(counts)).toBeCloseTo(0.8, 3);
    expect(score({ n11: 5, n10: 5, n01: 0, n00: 0 })).toBe(0);
  });

  test('a word occurs where its count exceeds its mean count', () => {
    const digits = defineMeasure({
      name: 'digits',
      score: (c) => 1e6 * c.n11 + 1e4 * c.n10 + 100 * c.n01 + c.n00,
    });
    fc.assert(
      fc.property(fc.nat(), (seed) => {
        const [x, y] = [randomCounts(seed, 12, 5, 0.6), randomCounts(seed + 1, 12, 40, 0.6)];
        const occurs = (table, term) =>
          table.map((row) => row[term] > table.reduce((s, r) => s + r[term], 0) / 12);
        const expected = x[0].map((_, i) =>
          y[0].map((_, j) => {
            const [a, b] = [occurs(x, i), occurs(y, j)];
            const n = (first, second) => a.filter((value, d) => value === first && b[d] === second).length;
            const [n11, n10, n01, n00] = [n(true, true), n(true, false), n(false, true), n(false, false)];
            return n11 > 0 ? digits.create().score({ n11, n10, n01, n00 }) : 0;
          }),
        );
        expect(tableOf(scoreWords(configured(digits), bilingual(x, y)))).toEqual(expected);
      }),
      { numRuns: 10 },
    );
  });

  test('covariance is the product of the centred weights', () => {
    const [x, y] = [randomCounts(1, 30, 4, 0.7), randomCounts(2, 30, 5, 0.7)];
    const centred = (table, term) =>
      table.map((row) => row[term] - table.reduce((s, r) => s + r[term], 0) / 30);
    for (const [i, row] of tableOf(scoreWords(configured(covariance), bilingual(x, y))).entries()) {
      for (const [j, score] of row.entries()) {
        expect(score).toBeCloseTo(
          centred(x, i).reduce((sum, value, d) => sum + value * centred(y, j)[d], 0),
          9,
        );
      }
    }
  });
});

describe('dictionary', () => {
  const input = {
    rows: wordData([[1, 3]], ['house', '__proto__']),
    columns: wordData([[2, 8]], ['maison', 'chambre']),
    monolingual: false,
  };
  const entries = {
    source: ['house', 'house', '__proto__', 'unknown', 'house'],
    target: ['chambre', 'maison', 'maison', 'maison', 'maison'],
  };
  const scored = (more, options) =>
    tableOf(scoreWords(configured(dictionary, options), { ...input, dictionary: { ...entries, ...more } }));
  const near = (table) => table.map((row) => row.map((value) => expect.closeTo(value, 7)));

  test('joins both directions, each above the threshold', () => {
    const targetGivenSource = Float32Array.of(0.01, 0.8, 0.005, 1, 0.1);
    const sourceGivenTarget = Float32Array.of(0.009, 0.5, 0, 1, 0.1);
    expect(scored({ targetGivenSource, sourceGivenTarget })).toEqual(
      near([
        [(0.5 * 0.2 + 0.8 * 0.25) / 2, (0.01 * 0.25) / 2],
        [0, 0],
      ]),
    );
  });

  test('a word list keeps every entry, equally likely', () => {
    expect(scored({}, { threshold: 0.9 })).toEqual(
      near([
        [(0.5 * 0.2 + 0.5 * 0.25) / 2, (0.8 + 0.5 * 0.25) / 2],
        [(0.5 * 0.2 + 0.75) / 2, 0],
      ]),
    );
  });

  test('says what it lacks', () => {
    expect(() => scoreWords(configured(dictionary), input).best(1)).toThrow(/--dictionary/);
    expect(() => scoreWords(configured(dictionary), { ...input, monolingual: true }).best(1)).toThrow(
      /one language/,
    );
  });
});

describe('scores', () => {
  // Few documents make many ties, and 600 rows make several blocks.
  const [x, y] = [randomCounts(1, 14, 600, 0.2), randomCounts(2, 14, 45, 0.3)];
  const inputs = { bilingual: bilingual(x, y), monolingual: { ...bilingual(y, y), monolingual: true } };

  test.each(Object.keys(inputs))('%s queries equal a full sort, on one thread and on two', (name) => {
    const input = inputs[name];
    const reference = sampleScores(tableOf(scoreWords(configured(mi), input)), input);
    const queries = [
      ['best', 0],
      ['best', 1],
      ['best', 7],
      ['best', 1e9],
      ['top', 1],
      ['top', 500],
      ['top', 1e9],
      ['above', 0.1],
    ];
    for (const [query, bound] of queries) {
      const expected = JSON.stringify(toRows(reference[query](bound)));
      for (const context of [defaultContext, { ...defaultContext, team }]) {
        const found = scoreWords(configured(mi), input, context)[query](bound);
        expect(JSON.stringify(toRows(found)) === expected, `${query}(${bound})`).toBe(true);
      }
    }
  });

  test('a faulty measure is named, also from a worker', async () => {
    const module = new URL('./faulty.js', import.meta.url).href;
    const { thrower, undefinedRatio } = await import(module);
    for (const context of [defaultContext, { ...defaultContext, team }]) {
      const best = (plugin) => () =>
        scoreWords(configured({ ...plugin, module }), inputs.bilingual, context).best(1);
      expect(best(thrower)).toThrow(/measure "thrower" failed: out of order/);
      expect(best(undefinedRatio)).toThrow(/measure "ratio" failed: it gave NaN for "w\d+" and "w\d+"/);
    }
  });

  test('rows out of order and mismatched sides are refused', () => {
    const row = { indices: Int32Array.of(1, 0), scores: Float64Array.of(1, 1) };
    const unsorted = defineMeasure({ name: 'unsorted', open: () => () => row });
    expect(() => scoreWords(configured(unsorted), inputs.bilingual).row(0)).toThrow(/"unsorted".*ascend/);
    expect(() => scoreWords(configured(mi), bilingual(x, y.slice(1)))).toThrow(/14 documents/);
  });

  test('a selection too large for memory is refused', () => {
    const scores = scoreWords(configured(mi), inputs.bilingual, { ...defaultContext, memory: 20_000 });
    expect(scores.top(100).values).toHaveLength(100);
    for (const query of [() => scores.top(101), () => scores.best(1), () => scores.above(0)]) {
      expect(query).toThrow(/the 100 word pairs that fit in memory/);
    }
  });

  test("the cache is keyed by the measure's code, and skipped when that is unknown", () => {
    const keys = [];
    const stage = (_, key, compute) => keys.push(key) && compute();
    const inline = defineMeasure({ name: 'inline', score: ({ n11 }) => n11 });
    for (const plugin of [inline, { ...inline, codeHash: 'abc' }]) {
      scoreWords(configured(plugin), inputs.monolingual, { ...defaultContext, cache: { stage } }).best(2);
    }
    expect(keys).toMatchObject([{ name: 'inline', codeHash: 'abc', query: { kind: 'best', bound: 2 } }]);
  });
});
