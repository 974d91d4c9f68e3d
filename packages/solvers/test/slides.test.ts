import { bothSides, createRegistry, defaultContext, seededRandom } from '@isogloss/core';
import { checkPlugin } from '@isogloss/core/testing';
import { kernelPlugins, linear } from '@isogloss/kernels';
import {
  dense,
  fromRows,
  gram,
  multiplyTransposed,
  sliceRows,
  toMlMatrix,
  toRows,
  toSparse,
} from '@isogloss/linalg';
import { describe, expect, test } from 'vitest';
import { cca, kcca, primalDual, summarize } from '../src/index.js';
import { documentAtoms, wordAtoms } from '../src/primal-dual/atoms.js';
import { Deflated } from '../src/primal-dual/deflated.js';
import { descendJointly } from '../src/primal-dual/forms.js';

const registry = createRegistry(kernelPlugins);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const dot = (a, b) => sum(a.map((value, at) => value * b[at]));
const worst = (a, b) => a.reduce((most, value, at) => Math.max(most, Math.abs(value - b[at])), 0);
const columnsOf = (matrix) => toMlMatrix(matrix).transpose().to2DArray();
const centred = (matrix) => toMlMatrix(matrix).center('column');
const part = (views, from, to) => bothSides((side) => ({ matrix: sliceRows(views[side].matrix, from, to) }));

function generate(items, seed, make) {
  const random = seededRandom(seed);
  const rows = Array.from({ length: items }, (_, item) => make(random, item));
  return bothSides((side) => ({ matrix: fromRows(rows.map((row) => row[side])) }));
}

function scoresOf(projection, views) {
  return multiplyTransposed(
    projection.embed(views.source, 'source'),
    projection.embed(views.target, 'target'),
  );
}

test.each([
  [kcca, { dimensions: 10 }],
  [
    kcca,
    { dimensions: 10, kernel: 'gaussian', targetKernel: { name: 'spectrum', order: 2, normalize: true } },
  ],
  [primalDual, { dimensions: 10 }],
  [primalDual, { dimensions: 10, form: 'primal-primal', deflation: 'weights' }],
  [primalDual, { dimensions: 10, kernel: 'gaussian' }],
])('%# conforms', (plugin, options) => checkPlugin(plugin, { options, registry }));

describe('kernel CCA', () => {
  const related = (items, features) =>
    generate(items, 1, (random) => {
      const shared = Array.from({ length: 3 }, random.normal);
      const view = () => Array.from({ length: features }, (_, at) => 1 + shared[at % 3] + random.normal());
      return { source: view(), target: view() };
    });

  test.each([8, 90])('with a linear kernel at full rank is CCA, on %i features', (features) => {
    const views = related(80, features);
    const [training, heldOut] = [part(views, 0, 60), part(views, 60, 80)];
    const expected = cca.create({ lambda: 0.9, dimensions: 3 }).fit(training);
    const actual = kcca.create({ tau: 0.9, dimensions: 3 }, registry).fit(training);
    expect(worst(actual.values, expected.values)).toBeLessThan(1e-3);
    expect(worst(scoresOf(actual, heldOut).values, scoresOf(expected, heldOut).values)).toBeLessThan(1e-2);
  });

  test('finds a relation that no linear map has, at a low rank', () => {
    const views = generate(400, 2, (random) => {
      const x = 4 * random.uniform() - 2;
      return { source: [x], target: [x * x + 0.05 * random.normal()] };
    });
    const errorOf = (kernel) =>
      kcca
        .create({ kernel, tau: 0.01, rank: 12, dimensions: 1 }, registry)
        .fit(part(views, 0, 300))
        .assess(part(views, 300, 400))
        .describe()['held-out error'];
    expect(errorOf('gaussian')).toBeLessThan(0.05);
    expect(errorOf('linear')).toBeGreaterThan(1);
  });

  test('reports the bound of its formula beside the held-out error, also once saved', () => {
    const views = related(300, 6);
    const training = part(views, 0, 200);
    const plain = cca.create({ lambda: 0.5, dimensions: 2 }).fit(training);
    const data = bothSides((side) => centred(training[side].matrix));
    const scores = bothSides((side) => columnsOf(plain.coordinates(training[side], side)));
    const squares = ['source', 'target'].flatMap((side) =>
      columnsOf(plain.directions(side, 2)).map(
        (w, i) => (200 * dot(w, w)) / dot(scores[side][i], scores[side][i]),
      ),
    );
    const diagonals = data.source
      .to2DArray()
      .map((x, i) => dot(x, x) + dot(data.target.getRow(i), data.target.getRow(i)));
    const empirical = sum(
      scores.source.map(
        (a, i) =>
          2 - (2 * dot(a, scores.target[i])) / Math.sqrt(dot(a, a) * dot(scores.target[i], scores.target[i])),
      ),
    );
    const bound =
      empirical +
      3 * Math.max(...diagonals) * sum(squares) * Math.sqrt(Math.log(2 / 0.05) / 400) +
      ((4 * sum(squares) * 2) / 200) * Math.hypot(...diagonals);

    const notes = [];
    const solver = kcca.create({ tau: 0.5, dimensions: 4 }, registry);
    const context = { ...defaultContext, note: (message) => notes.push(message) };
    const assessed = solver
      .fit(training)
      .truncate(2)
      .assess(part(views, 200, 300), context);
    const figures = solver.restore(structuredClone(assessed.save())).describe();
    expect(figures['training error'] / empirical).toBeCloseTo(1, 1);
    expect(Math.abs(figures['generalisation bound'] / bound - 1)).toBeLessThan(0.01);
    expect(figures['held-out error']).toBeLessThan(bound);
    expect(notes).toEqual([expect.stringContaining(`${figures['held-out error']} on held-out pairs`)]);
  });
});

describe('primal-dual sparse CCA', () => {
  // Item i has topic i mod 5, and topic t owns words 4t to 4t + 3. Words 20 to 59 are noise.
  const topicOf = (word) => Math.floor(word / 4);
  const strongest = (weights) => weights.find(({ weight }) => weight > 0).index;
  const planted = generate(150, 3, (random, item) => {
    const words = () =>
      Array.from({ length: 60 }, (_, word) =>
        Number(random.uniform() < (word < 20 && topicOf(word) === item % 5 ? 0.85 : 0.04)),
      );
    return { source: words(), target: words() };
  });
  const problem = bothSides((side) => ({ matrix: toSparse(planted[side].matrix) }));

  test.each([0, 0.2])('the objective never rises, and ends optimal (sparsity %d)', (sparsity) => {
    const [x, y] = [problem.source, problem.target].map(({ matrix }) => new Deflated(matrix, 0));
    const atoms = { source: wordAtoms(x), target: documentAtoms(y) };
    const {
      weights: [w, e],
      penalties,
      objectives,
    } = descendJointly(atoms, 7, sparsity, defaultContext);
    expect(objectives.length).toBeGreaterThan(1);
    for (const [round, value] of objectives.slice(1).entries())
      expect(value).toBeLessThanOrEqual(objectives[round]);

    const [X, Y] = [centred(planted.source.matrix), centred(planted.target.matrix)];
    const K = Y.mmul(Y.transpose()).to2DArray();
    const residual = K.map((row, item) => dot(X.getRow(item), w) / 2 - dot(row, e) / 2);
    const [mu, gamma] = penalties;
    const value = dot(residual, residual) + mu * sum(w.map(Math.abs)) + gamma * (sum(e) - 1);
    expect(objectives.at(-1) / value).toBeCloseTo(1, 4);
    for (const [word, weight] of w.entries()) {
      const slope = dot(X.getColumn(word), residual) / mu;
      if (weight === 0) expect(Math.abs(slope)).toBeLessThan(1.01);
      else expect(slope).toBeCloseTo(-Math.sign(weight), 2);
    }
    expect(e[7]).toBe(1);
    for (const [item, weight] of e.entries()) {
      const slope = 1 - dot(K[item], residual) / gamma;
      if (item !== 7 && weight < 1) expect(slope).toBeGreaterThan(-0.01);
      if (item !== 7 && weight > 0) expect(slope).toBeLessThan(0.01);
    }
  });

  test.each(['primal-dual', 'primal-primal'])('%s recovers planted topics', (form) => {
    const { components } = primalDual.create({ form, dimensions: 4, sparsity: 0.5 }).fit(problem);
    const topics = components.map(({ source, target, seed }) => {
      const topic = form === 'primal-dual' ? seed % 5 : topicOf(seed);
      expect(topicOf(strongest(source))).toBe(topic);
      expect(source.every(({ index }) => index < 20)).toBe(true);
      if (form === 'primal-primal') expect(topicOf(strongest(target))).toBe(topic);
      return topic;
    });
    expect(new Set(topics).size).toBe(4);
  });

  test.each(['loadings', 'weights'])(
    'deflation by %s gives uncorrelated coordinates of unit variance',
    (deflation) => {
      const projection = primalDual.create({ dimensions: 8, deflation }).fit(problem);
      for (const side of ['source', 'target']) {
        const covariance = gram(fromRows(columnsOf(projection.coordinates(problem[side], side))));
        expect(
          worst(
            covariance.values,
            covariance.values.map((_, at) => (at % 9 === 0 ? 150 : 0)),
          ),
        ).toBeLessThan(0.1);
      }
    },
  );

  test('deflation by weights reads only the words that it chose', () => {
    const projection = primalDual.create({ dimensions: 3, sparsity: 0.5, deflation: 'weights' }).fit(problem);
    const used = toRows(projection.directions('source', 3)).filter((row) =>
      row.some((weight) => weight !== 0),
    );
    expect(projection.describe()['source words in all']).toBe(used.length);
    expect(used.length).toBeLessThan(21);
  });

  test('stops when the views are used up', () => {
    const twice = generate(30, 4, (random) => {
      const [a, b] = [random.normal(), random.normal()];
      return { source: [a, b, a + b, a - b], target: [b, a, 2 * a, a + b] };
    });
    expect(primalDual.create().fit(twice).dimensions).toBe(2);
  });

  test("sums up a document that has no mate in the other view's words", () => {
    const documents = { matrix: dense(2, 60, new Float32Array(120).fill(1, 8, 12)) };
    const [summary, empty] = summarize(problem, documents, { sparsity: 0.4 });
    const positive = summary.filter(({ weight }) => weight > 0).map(({ index }) => index);
    expect(positive.sort((a, b) => a - b)).toEqual([8, 9, 10, 11]);
    expect(empty).toEqual([]);
    const [byKernel] = summarize(problem, documents, { sparsity: 0.4, kernel: linear.create() });
    expect(byKernel.map(({ index }) => index)).toEqual(summary.map(({ index }) => index));
  });
});
