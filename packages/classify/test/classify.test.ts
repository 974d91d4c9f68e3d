import { bothSides, createRegistry, defaultContext, seededRandom, UNLABELLED } from '@isogloss/core';
import { checkPlugin } from '@isogloss/core/testing';
import { kernelPlugins } from '@isogloss/kernels';
import { fromRows, toRows, toSparse } from '@isogloss/linalg';
import { solverPlugins } from '@isogloss/solvers';
import { describe, expect, test } from 'vitest';
import { classifierPlugins, semantic, svm, svm2k } from '../src/index.js';
import { LinearFunction } from '../src/machines/linear-function.js';
import { solveMachine } from '../src/machines/schemes.js';
import { fitToNoise } from '../src/rademacher.js';

const registry = createRegistry([...kernelPlugins, ...solverPlugins]);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const dot = (a, b) => sum(a.map((value, at) => value * b[at]));
const worst = (a, b) => Math.max(...a.map((value, at) => Math.abs(value - b[at])));
const featuresOf = (rows) => ({ parts: [fromRows(rows)], present: new Uint8Array(rows.length).fill(1) });

function noisyViews(items, seed, noise = 1.5) {
  const random = seededRandom(seed);
  const labels = Int32Array.from({ length: items }, (_, item) => item % 2);
  const rows = bothSides(() =>
    Array.from(labels, (label) => [0, 1, 2].map((at) => (at < 2 ? 2 * label : 0) + noise * random.normal())),
  );
  return { rows, labels, ...bothSides((side) => ({ matrix: fromRows(rows[side]) })) };
}

function accuracy(probabilities, labels) {
  return toRows(probabilities).filter((row, item) => row[labels[item]] > 0.5).length / labels.length;
}

test.each(classifierPlugins)('$name conforms', (plugin) =>
  checkPlugin(plugin, { registry, options: { c: 2 } }),
);

test('svm-2k conforms with a string kernel', () =>
  checkPlugin(svm2k, {
    registry,
    options: { kernel: { name: 'spectrum', order: 2, normalize: true }, c: 2, d: 0.1, draws: 1 },
  }));

describe('SVM-2K', () => {
  const { rows, labels } = noisyViews(40, 0);
  const features = bothSides((side) => featuresOf(rows[side]));
  const signs = Int8Array.from(labels, (label, item) => (item < 30 ? 2 * label - 1 : 0));
  const settings = { c: 0.1, d: 0, epsilon: 0.1, tolerance: 1e-6, seed: 0 };
  const solve = (scheme, more = {}) => solveMachine(scheme, features, signs, { ...settings, ...more });
  const valuesOf = (machine, side) => rows[side].map((x) => dot([...x, 1], machine[side]));
  const differences = (machine) =>
    valuesOf(machine, 'source').map((a, i) => Math.abs(a - valuesOf(machine, 'target')[i]));
  const hinge = (values) => sum(values.map((f, i) => (signs[i] === 0 ? 0 : Math.max(0, 1 - signs[i] * f))));

  function expectMinimum(objective, point) {
    const random = seededRandom(1);
    for (let trial = 0; trial < 200; trial++) {
      const nearby = point.map((value) => value + 0.01 * random.normal());
      expect(objective(nearby)).toBeGreaterThan(objective(point) - 1e-5);
    }
  }

  test('closes the duality gap, at the minimum of the primal objective', () => {
    const machine = solve({ kind: 'coupled' }, { d: 0.05 });
    expect(Math.abs(machine.gap)).toBeLessThan(1e-6);
    const objective = (w) => {
      const pair = { source: w.slice(0, 4), target: w.slice(4) };
      const slack = sum(differences(pair).map((difference) => Math.max(0, difference - 0.1)));
      return (
        dot(w, w) / 2 +
        0.1 * (hinge(valuesOf(pair, 'source')) + hinge(valuesOf(pair, 'target'))) +
        0.05 * slack
      );
    };
    expectMinimum(objective, [...machine.source, ...machine.target]);
  });

  test.each(['source', 'target'])('with D = 0 has the plain SVM of the %s', (side) => {
    const plain = solve({ kind: 'same-weights', from: side })[side];
    expectMinimum((w) => dot(w, w) / 2 + 0.1 * hinge(valuesOf({ [side]: w }, side)), [...plain]);
    expect(worst(solve({ kind: 'coupled' })[side], plain)).toBeLessThan(2e-3);
  });

  test('disagrees less as D grows, on unlabelled pairs too', () => {
    const machines = [0, 0.02, 0.06, 0.3].map((d) => solve({ kind: 'coupled' }, { d }));
    for (const from of [0, 30]) {
      const totals = machines.map((machine) => sum(differences(machine).slice(from)));
      for (const [at, total] of totals.slice(1).entries()) expect(total).toBeLessThan(totals[at]);
    }
  });

  test('the concatenated SVM is the minimum over both views together', () => {
    const { source, target } = solve({ kind: 'concatenated' });
    const joined = rows.source.map((x, i) => [...x, ...rows.target[i], 1]);
    const point = [...source.slice(0, 3), ...target.slice(0, 3), source[3] + target[3]];
    expectMinimum((w) => dot(w, w) / 2 + 0.1 * hinge(joined.map((x) => dot(x, w))), point);
  });

  test('the projected SVM is exact when one view is a rotation of the other', () => {
    const turned = featuresOf(rows.source.map(([a, b, c]) => [0.6 * a + 0.8 * b, c, 0.8 * a - 0.6 * b]));
    const scheme = { kind: 'same-coefficients', from: 'source' };
    const machine = solveMachine(scheme, { ...features, target: turned }, signs, settings);
    const carried = new LinearFunction(turned, machine.target);
    expect(
      worst(
        valuesOf(machine, 'source'),
        rows.source.map((_, i) => carried.at(i)),
      ),
    ).toBeLessThan(1e-5);
  });
});

describe('the Rademacher estimate', () => {
  const { rows } = noisyViews(30, 2);
  const pairs = [...rows.source.keys()];
  const single = bothSides((side) => rows[side].map(([x]) => [x]));
  const estimate = (d) =>
    fitToNoise(
      bothSides((side) => featuresOf(single[side])),
      pairs,
      { source: 1, target: 2 },
      d,
      seededRandom(5),
    );

  test('agrees with a search over all pairs of functions', () => {
    const random = seededRandom(5);
    const signs = pairs.map(() => (random.uniform() < 0.5 ? -1 : 1));
    const disc = (side, radius) =>
      Array.from({ length: 400 }, (_, at) => {
        const [length, angle] = [(radius * ((at % 10) + 1)) / 10, (Math.floor(at / 10) * Math.PI) / 20];
        const values = single[side].map(([x]) => length * (x * Math.cos(angle) + Math.sin(angle)));
        return { values, fit: dot(values, signs) / 30 };
      });
    let [coupled, uncoupled] = [0, 0];
    const targets = disc('target', 2);
    for (const a of disc('source', 1)) {
      for (const b of targets.filter(({ fit }) => a.fit + fit > coupled)) {
        uncoupled = Math.max(uncoupled, a.fit + b.fit);
        if (sum(a.values.map((f, i) => Math.abs(f - b.values[i]))) / 30 <= 0.6)
          coupled = Math.max(coupled, a.fit + b.fit);
      }
    }
    const found = estimate(0.6);
    expect(found.uncoupled / uncoupled).toBeCloseTo(1, 2);
    expect(found.coupled).toBeLessThan(0.9 * uncoupled);
    expect(found.coupled / coupled).toBeGreaterThan(0.999);
    expect(found.coupled / coupled).toBeLessThan(1.05);
  });

  test('is the uncoupled value when any disagreement is allowed', () => {
    expect(estimate(100).coupled).toBe(estimate(100).uncoupled);
  });
});

describe('classifiers', () => {
  const [train, dev, heldOut] = [noisyViews(80, 3, 0.7), noisyViews(40, 4, 0.7), noisyViews(60, 5, 0.7)];
  const sparse = (rows, keep) => ({
    matrix: toSparse(fromRows(rows.map((row, item) => (keep(item) ? row : [0, 0, 0])))),
  });

  test('a kernel separates what no line does', () => {
    const rings = (items, seed) => {
      const random = seededRandom(seed);
      const labels = Int32Array.from({ length: items }, (_, item) => item % 2);
      const point = (label, angle = 7 * random.uniform()) =>
        [Math.cos(angle), Math.sin(angle)].map((x) => x * (1 + 2 * label));
      return {
        labels,
        ...bothSides(() => ({ matrix: fromRows(Array.from(labels, (label) => point(label))) })),
      };
    };
    const [problem, fresh] = [{ classes: 2, train: rings(60, 0), dev: rings(20, 1) }, rings(40, 2)];
    const accuracyOf = (options) =>
      accuracy(svm.create(options, registry).fit(problem).predict(fresh), fresh.labels);
    expect(accuracyOf({ kernel: 'gaussian' })).toBe(1);
    expect(accuracyOf({})).toBeLessThan(0.85);
  });

  test('unlabelled pairs carry labels to a view that has none', () => {
    const labels = train.labels.map((label, item) => (item < 30 ? label : UNLABELLED));
    const oneSided = { ...train, labels, target: sparse(train.rows.target, (item) => item >= 30) };
    const problem = { classes: 2, train: oneSided, dev };
    for (const classifier of [
      semantic.create({ refit: false }, registry),
      svm2k.create({ refit: false, draws: 0 }),
    ]) {
      expect(
        accuracy(classifier.fit(problem).predict({ target: heldOut.target }), heldOut.labels),
      ).toBeGreaterThan(0.85);
    }
    const notes = [];
    svm.create({ refit: false }).fit(problem, { ...defaultContext, note: (message) => notes.push(message) });
    expect(notes).toContainEqual(expect.stringContaining('No labelled item has a target side'));
  });

  test('an item is judged by the sides that it has, and by the priors if it has none', () => {
    const fitted = svm.create().fit({ classes: 2, train, dev });
    const source = sparse(heldOut.rows.source, (item) => item > 0);
    const both = toRows(fitted.predict({ source, target: sparse(heldOut.rows.target, () => false) }));
    expect(both).toEqual(toRows(fitted.predict({ source })));
    expect(both[0]).toEqual([0.5, 0.5]);
  });

  test('bad input is named', () => {
    const fit = (changes) => () => svm.create().fit({ classes: 2, train: { ...train, ...changes }, dev });
    expect(fit({ labels: new Int32Array(80) })).toThrow('two classes or more');
    expect(fit({ labels: new Int32Array(3) })).toThrow('80 source rows, 80 target rows and 3 labels');
    expect(fit({ labels: train.labels.with(4, 2) })).toThrow('hold 2, and there are 2 classes');
    expect(fit({ target: { matrix: fromRows(train.rows.target.with(6, [0, Number.NaN, 0])) } })).toThrow(
      /NaN/,
    );
    expect(() => fit({})().predict({})).toThrow('Give a source view');
    expect(() => fit({})().predict({ target: { matrix: fromRows([[1]]) } })).toThrow(
      '1 features, and training had 3',
    );
  });
});
