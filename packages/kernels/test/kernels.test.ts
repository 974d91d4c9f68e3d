import { seededRandom } from '@isogloss/core';
import { checkPlugin, sampleBatch } from '@isogloss/core/testing';
import { dense, fromRows, gram, sliceRows, solveTriangular, toRows, toSparse, zeros } from '@isogloss/linalg';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fsm, gaussian, kernelPlugins, linear, polynomial, spectrum } from '../src/index.js';

const numbers = (rows) => ({ matrix: fromRows(rows) });
const texts = (documents) => ({
  matrix: zeros(documents.length, 0),
  tokens: sampleBatch(documents.map((words) => words.join(' '))).tokens,
});
const table = (a, b, entry) => a.map((x) => b.map((y) => entry(x, y)));
const dot = (x, y) => x.reduce((sum, value, k) => sum + value * y[k], 0);

function randomMatrix(rows, columns, seed = 0) {
  const random = seededRandom(seed);
  return dense(rows, columns, new Float32Array(rows * columns).map(random.normal));
}

function expectClose(matrix, expected, tolerance = 1e-5) {
  const wanted = expected.flat();
  expect(matrix.values.length).toBe(wanted.length);
  const worst = wanted.reduce(
    (most, x, at) => Math.max(most, Math.abs(matrix.values[at] - x) / (1 + Math.abs(x))),
    0,
  );
  expect(worst).toBeLessThan(tolerance);
}

test.each(kernelPlugins)('$name conforms, plain and transformed', async (plugin) => {
  await checkPlugin(plugin);
  await checkPlugin(plugin, { options: { centre: true, normalize: true } });
});

describe('vector kernels', () => {
  const [a, b] = [toRows(randomMatrix(5, 3)), toRows(randomMatrix(4, 3, 1))];
  const distance = (x, y) => x.reduce((sum, value, k) => sum + (value - y[k]) ** 2, 0);
  const between = (kernel) => kernel.fit(numbers(a)).gram(numbers(a), numbers(b));

  test('follow their formulas', () => {
    expectClose(between(linear.create()), table(a, b, dot));
    expectClose(
      between(polynomial.create({ degree: 3, offset: 2 })),
      table(a, b, (x, y) => (dot(x, y) + 2) ** 3),
    );
    const spread = table(a, a, distance)
      .flat()
      .reduce((sum, value) => sum + value / 25, 0);
    expectClose(
      between(gaussian.create()),
      table(a, b, (x, y) => Math.exp(-distance(x, y) / spread)),
    );
  });

  test('the Gaussian is the same on sparse rows, and far from the origin', () => {
    const points = [
      [0, 1],
      [2, 0],
      [1, 1],
    ];
    const expected = table(points, points, (x, y) => Math.exp(-0.3 * distance(x, y)));
    const far = numbers(points.map((x) => x.map((value) => value + 1e5)));
    for (const view of [far, { matrix: toSparse(fromRows(points)) }]) {
      expectClose(gaussian.create({ gamma: 0.3 }).fit(view).gram(view, view), expected);
    }
  });

  test('centring and normalising act on the features', () => {
    const shift = (x) => x.map((value, k) => value - a.reduce((sum, row) => sum + row[k] / a.length, 0));
    const cosine = (x, y) => dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
    expectClose(between(linear.create({ centre: true })), table(a.map(shift), b.map(shift), dot));
    expectClose(
      between(linear.create({ centre: true, normalize: true })),
      table(a.map(shift), b.map(shift), cosine),
    );
  });
});

describe('string kernels equal brute-force counts', () => {
  const corpusOf = (...words) =>
    fc.array(fc.array(fc.constantFrom(...words), { maxLength: 9 }), { minLength: 1, maxLength: 5 });
  const [known, wider] = [corpusOf('a', 'b', '__proto__'), corpusOf('a', 'b', '__proto__', 'new', 'newer')];
  const gramsOf = (words, order) =>
    words.flatMap((_, start) =>
      words.slice(start, start + order).map((_, k) => words.slice(start, start + k + 1).join(' ')),
    );
  const matches = (xs, ys, worth) =>
    xs.reduce((sum, x) => sum + ys.filter((y) => y === x).length * worth(x), 0);

  test('blended spectrum', () => {
    const worth = (shared) => 0.25 ** (shared.split(' ').length - 1);
    fc.assert(
      fc.property(known, wider, fc.integer({ min: 1, max: 7 }), (a, b, order) => {
        const kernel = spectrum.create({ order, decay: 0.5 }).fit(texts(a));
        const expected = (x, y) => matches(gramsOf(x, order), gramsOf(y, order), worth);
        expectClose(kernel.gram(texts(b), texts(a)), table(b, a, expected));
        expectClose(kernel.gram(texts(a), texts(b)), table(a, b, expected));
      }),
    );
  });

  test('finite state machine', () => {
    fc.assert(
      fc.property(known, wider, wider, (corpus, a, b) => {
        const all = corpus.flatMap((words) => gramsOf(words, 3));
        const isState = (sequence) => sequence === '' || all.filter((other) => other === sequence).length > 2;
        const transitionsOf = (words) =>
          words.map((word, at) => {
            const suffixes = Array.from({ length: at + 1 }, (_, start) => words.slice(start, at).join(' '));
            return `${suffixes.find(isState)}|${word}`;
          });
        const taken = corpus.flatMap(transitionsOf);
        const alphabet = new Set(corpus.flat()).size || 1;
        const inverseProbability = (transition) =>
          (alphabet * 0.5 +
            taken.filter((other) => other.split('|')[0] === transition.split('|')[0]).length) /
          (0.5 + taken.filter((other) => other === transition).length);
        expectClose(
          fsm.create({ order: 3, smoothing: 0.5 }).fit(texts(corpus)).gram(texts(a), texts(b)),
          table(a, b, (x, y) => matches(transitionsOf(x), transitionsOf(y), inverseProbability)),
        );
      }),
    );
  });

  test('and refuse numeric views', () => {
    const view = numbers([[1]]);
    expect(() => spectrum.create().fit(view).gram(view, view)).toThrow(/no tokens/);
  });
});

describe('incomplete Cholesky', () => {
  test('stops at the rank of the data', () => {
    const view = { matrix: randomMatrix(200, 7) };
    const { features } = linear.create().fit(view).factor(view, { rank: 100 });
    expect(features.columns).toBe(7);
    expectClose(gram(features), toRows(gram(view.matrix)), 1e-3);
  });

  test('over several blocks, reproduces the kernel and gives new items the same features', () => {
    const view = { matrix: randomMatrix(300, 10) };
    const kernel = gaussian.create({ gamma: 0.2 }).fit(view);
    const { features, pivots, triangle } = kernel.factor(view, { rank: 300 });
    expectClose(gram(features), toRows(kernel.gram(view, view)), 1e-4);
    const again = kernel.gram({ matrix: sliceRows(view.matrix, 0, 9) }, pivots);
    const solved = solveTriangular(triangle, again, { side: 'right', transpose: true });
    expectClose(solved, toRows(sliceRows(features, 0, 9)), 1e-3);
  });

  test('has no columns for a kernel of zeros, and names an overflow', () => {
    const [nothing, huge] = [numbers([[0], [0]]), numbers([[1e30], [1]])];
    expect(linear.create().fit(nothing).factor(nothing, { rank: 2 }).features.columns).toBe(0);
    expect(() => linear.create().fit(huge).factor(huge, { rank: 2 })).toThrow(/too large/);
  });
});
