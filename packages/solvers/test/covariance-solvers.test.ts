import { bothSides, defaultContext } from '@isogloss/core';
import { checkPlugin } from '@isogloss/core/testing';
import {
  fromRows,
  selectColumns,
  selectRows,
  sliceRows,
  stackRows,
  toDense,
  toMlMatrix,
  toRows,
  toSparse,
  zeros,
} from '@isogloss/linalg';
import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { cca } from '../src/cca/plugin.js';
import { lsi } from '../src/lsi.js';
import { opca } from '../src/opca/plugin.js';
import {
  blocks,
  centred,
  covariances,
  equationOne,
  expectClose,
  generalisedEigen,
  maskOf,
  mended,
  paperScores,
  sampleViews,
  scoresOf,
  splitRows,
} from './reference.js';

const tall = sampleViews(60, 24, 20);
const wide = sampleViews(25, 40, 34, 1);
const mapViews = (problem, change) => ({
  ...problem,
  ...bothSides((side) => ({ matrix: change(problem[side].matrix) })),
});
const stacked = (projection, count) =>
  toMlMatrix(stackRows([projection.directions('source', count), projection.directions('target', count)]));

const inGroups = (size) => (i, j) => Math.floor(i / size) === Math.floor(j / size);
const neighbours = (i, j) => Math.abs(i - j) <= 1;
const scattered = (i, j) => i === j || (i + j) % 3 === 0;
const MASKS = {
  'small components': {
    xx: maskOf(24, 24, inGroups(2)),
    xy: maskOf(24, 20, inGroups(4)),
    yy: maskOf(20, 20, inGroups(1)),
  },
  'one giant component': {
    xx: maskOf(24, 24, inGroups(2)),
    xy: maskOf(24, 20, neighbours),
    yy: maskOf(20, 20, inGroups(3)),
  },
  'indefinite covariances': {
    xx: maskOf(24, 24, scattered),
    xy: maskOf(24, 20, neighbours),
    yy: maskOf(20, 20, scattered),
  },
  'only xy': { xy: maskOf(24, 20, neighbours) },
  'a full xy': { xx: maskOf(24, 24, inGroups(2)), yy: maskOf(20, 20, neighbours) },
  'a full yy': { xx: maskOf(24, 24, inGroups(2)), xy: maskOf(24, 20, inGroups(4)) },
};
const FULL_MASKS = { xx: maskOf(24, 24, () => 1), xy: maskOf(24, 20, () => 1), yy: maskOf(20, 20, () => 1) };

test.each([cca, opca, lsi])('$name conforms', (plugin) => checkPlugin(plugin));

describe('cca', () => {
  const cases = [0.001, 0.3, 0.99, 1].flatMap((lambda) =>
    ['primal', 'dual'].flatMap((form) => [
      { lambda, form, shape: 'tall', problem: tall },
      { lambda, form, shape: 'wide', problem: wide },
    ]),
  );

  test.each(cases)('satisfies Eq. 1 in the $form, $shape, at λ = $lambda', ({ lambda, form, problem }) => {
    const projection = cca.create({ lambda, form, dimensions: 10 }).fit(problem);
    const { left, right } = equationOne(problem, lambda);
    const vectors = stacked(projection, 10);
    const residual = left.mmul(vectors).sub(right.mmul(vectors).mulRowVector([...projection.values]));
    expect(residual.norm() / left.mmul(vectors).norm()).toBeLessThan(1e-3);
    expectClose(
      vectors.transpose().mmul(right).mmul(vectors).to2DArray(),
      Matrix.eye(10, 10, 2).to2DArray(),
      5e-3,
    );
  });

  test.each([tall, wide])('agrees with ml-matrix, and gives the same directions in both forms', (problem) => {
    const { values, vectors } = generalisedEigen(equationOne(problem, 0.3), 6);
    const [primal, dual] = ['primal', 'dual'].map((form) => cca.create({ form, dimensions: 6 }).fit(problem));
    expectClose(primal.values, values, 1e-4);
    expectClose(
      scoresOf(primal, problem),
      paperScores(problem, splitRows(vectors, problem.source.matrix.columns)),
    );
    expectClose(stacked(dual, 6).to2DArray(), stacked(primal, 6).to2DArray());
  });

  test('gives the same scores in both forms at a size that takes the blocked kernels', () => {
    const problem = sampleViews(150, 170, 160, 2);
    const [primal, dual] = ['primal', 'dual'].map((form) => cca.create({ form, dimensions: 4 }).fit(problem));
    expectClose(scoresOf(dual, problem), scoresOf(primal, problem));
  });

  test.each([undefined, MASKS['one giant component']])(
    'is not thrown by dense views with a large mean',
    (masks) => {
      const shifted = mapViews({ ...tall, masks }, (matrix) => fromRows(toMlMatrix(matrix).add(100)));
      const solver = cca.create({ dimensions: 4 });
      expectClose(scoresOf(solver.fit(shifted), shifted), scoresOf(solver.fit({ ...tall, masks }), tall));
    },
  );

  test.each(['primal', 'dual'])(
    'finds correlations of 1 between identical views at λ = 0, in the %s',
    (form) => {
      const repeated = { matrix: selectColumns(tall.source.matrix, [0, 1, 2, 3, 4, 0, 1]) };
      const projection = cca.create({ lambda: 0, form }).fit({ source: repeated, target: repeated });
      expectClose(projection.values, [1, 1, 1, 1, 1]);
    },
  );

  test.each(['primal', 'dual'])('stops at the rank when pairs repeat, in the %s', (form) => {
    const problem = mapViews(wide, (matrix) => selectRows(matrix, [0, 1, 2, 3, 4, 5, 0, 1, 2, 2]));
    expect(cca.create({ form }).fit(problem).dimensions).toBe(5);
  });
});

describe('cca with masks', () => {
  test.each(Object.keys(MASKS))('gives the score of §3.3 with %s', (name) => {
    const problem = { ...tall, masks: MASKS[name] };
    const solver = cca.create();
    const projection = solver.fit(problem).truncate(9);
    const { values, vectors } = generalisedEigen(equationOne(problem, 0.3), 9);
    const expected = paperScores(problem, splitRows(vectors, 24));
    expectClose(projection.values, values, 1e-4);
    expectClose(scoresOf(projection, problem), expected);
    expectClose(
      scoresOf(solver.restore(structuredClone(projection.save())), mapViews(problem, toDense)),
      expected,
    );
  });

  test('is plain CCA when the masks are full', () => {
    const solver = cca.create({ dimensions: 5 });
    expectClose(scoresOf(solver.fit({ ...tall, masks: FULL_MASKS }), tall), scoresOf(solver.fit(tall), tall));
  });

  test('reports the shift that brings the smallest eigenvalue up to λ', () => {
    const notes = [];
    const problem = { ...tall, masks: MASKS['indefinite covariances'] };
    const projection = cca.create().fit(problem, { ...defaultContext, note: (text) => notes.push(text) });
    const { xx } = covariances(problem);
    const shift = 0.7 * (mended(xx, 0).get(0, 0) - xx.get(0, 0));
    expect(shift).toBeGreaterThan(0.1);
    expect(projection.describe()['xx shift']).toBeCloseTo(shift, 2);
    expect(notes[0]).toContain(`Cxx indefinite, so ${shift.toPrecision(3)} was added`);
  });

  test('completes a monolingual mask that lacks its diagonal or its transpose', () => {
    const scores = (keeps) =>
      scoresOf(cca.create().fit({ ...tall, masks: { xx: maskOf(24, 24, keeps) } }), tall);
    expect(scores((i, j) => j === i + 1)).toEqual(scores(neighbours));
  });

  test('refuses a mask of the wrong shape, one that keeps nothing, and to truncate what was saved', () => {
    const fit = (xy) => cca.create().fit({ ...tall, masks: { xy } });
    expect(() => fit(maskOf(20, 24, neighbours))).toThrow('xy mask must be sparse and 24 × 20');
    expect(() => fit(maskOf(24, 20, () => 0))).toThrow('keep more entries');
    const restored = cca.create().restore(fit(maskOf(24, 20, neighbours)).save());
    expect(() => restored.truncate(2)).toThrow('Fit it again');
  });
});

describe('opca', () => {
  function apart(problem, gamma) {
    const { xx, xy, yy } = covariances(problem);
    const pairs = problem.source.matrix.rows;
    const noise = blocks(xx, Matrix.mul(xy, -1), yy).div(2 * pairs);
    return { left: blocks(xx, Matrix.mul(xy, 0), yy).div(pairs), right: mended(noise, gamma) };
  }

  test.each(['primal', 'dual'])('solves Sv = ρNv in the %s', (form) => {
    const projection = opca.create({ form, dimensions: 6 }).fit(wide);
    const pencil = apart(wide, 0.001);
    const { values, vectors } = generalisedEigen(pencil, 6);
    expectClose(projection.values, values);
    expectClose(scoresOf(projection, wide), paperScores(wide, splitRows(vectors, 40)));
    const found = stacked(projection, 6);
    expectClose(found.transpose().mmul(pencil.right).mmul(found).to2DArray(), Matrix.eye(6).to2DArray());
  });

  test.each([{ form: 'primal' }, { form: 'dual' }, { masks: FULL_MASKS }])(
    'merges shared terms, case %#',
    ({ form, masks }) => {
      const terms = (count, first) => Array.from({ length: count }, (_, term) => `word${first + term}`);
      const source = { ...tall.source, terms: terms(24, 0) };
      const problem = { source, target: { ...tall.target, terms: terms(20, 16) }, masks };
      const first = Matrix.zeros(60, 36).setSubMatrix(centred(tall.source), 0, 0);
      const second = Matrix.zeros(60, 36).setSubMatrix(centred(tall.target), 0, 16);
      const scatter = (matrix) => matrix.transpose().mmul(matrix).div(60);
      const right = mended(scatter(Matrix.sub(first, second)).div(2), 0.001);
      const { vectors } = generalisedEigen({ left: scatter(first).add(scatter(second)), right }, 4);
      const projection = opca.create({ form, vocabulary: 'shared', dimensions: 4 }).fit(problem);
      expectClose(
        scoresOf(projection, tall),
        paperScores(tall, [splitRows(vectors, 24)[0], splitRows(vectors, 16)[1]]),
      );
    },
  );

  test('is CCA when neither has a ridge, with ρ = 2 / (1 − correlation)', () => {
    const correlations = cca.create({ lambda: 0, dimensions: 5 }).fit(tall).values;
    const ratios = opca.create({ gamma: 0, dimensions: 5 }).fit(tall).values;
    expectClose(
      ratios.map((rho) => 1 - 2 / rho),
      correlations,
      1e-4,
    );
  });

  test.each(Object.keys(MASKS))('mends N as a whole and gives the masked score with %s', (name) => {
    const problem = { ...tall, masks: MASKS[name] };
    const { vectors } = generalisedEigen(apart(problem, 0.001), 5);
    const projection = opca.create({ dimensions: 5 }).fit(problem);
    expectClose(scoresOf(projection, problem), paperScores(problem, splitRows(vectors, 24)));
  });

  test.each(['primal', 'dual'])('names gamma when the noise is singular, in the %s', (form) => {
    expect(() => opca.create({ gamma: 0, form }).fit(wide)).toThrow('"gamma"');
  });
});

describe('lsi', () => {
  test.each([tall, wide])('is the SVD of the joined pairs', (problem) => {
    const [x, y] = [toRows(problem.source.matrix), toRows(problem.target.matrix)];
    const joined = x.map((row, pair) => [...row, ...y[pair]]);
    const svd = new SingularValueDecomposition(joined, { autoTranspose: true });
    const bases = splitRows(svd.rightSingularVectors.subMatrixColumn([0, 1, 2, 3]), x[0].length);
    const expected = paperScores(problem, bases, ({ matrix }) => toMlMatrix(matrix));
    expectClose(scoresOf(lsi.create({ dimensions: 4 }).fit(problem), problem), expected);
  });

  test('refuses masks', () => {
    expect(() => lsi.create().fit({ ...tall, masks: FULL_MASKS })).toThrow('"lsi" cannot use masks');
  });
});

describe.each([
  { name: 'cca', plugin: cca },
  { name: 'masked cca', plugin: cca, masks: MASKS['small components'] },
  { name: 'opca', plugin: opca },
  { name: 'masked opca', plugin: opca, masks: MASKS['small components'] },
  { name: 'lsi', plugin: lsi },
])('$name on awkward input', ({ plugin, masks }) => {
  const problem = { ...tall, masks };
  const solver = plugin.create();

  test('names a value that is not finite', () => {
    const rows = toRows(tall.target.matrix);
    rows[6][2] = Number.NaN;
    for (const matrix of [fromRows(rows), toSparse(fromRows(rows))])
      expect(() => solver.fit({ ...problem, target: { matrix } })).toThrow(
        'target view holds NaN in row 7, column 3',
      );
  });

  test('refuses one pair, unequal views, empty views and items of another width', () => {
    expect(() => solver.fit(mapViews(problem, (matrix) => sliceRows(matrix, 0, 1)))).toThrow(
      'two training pairs',
    );
    expect(() => solver.fit({ ...problem, target: wide.target })).toThrow('60 rows and the target view 25');
    const blank = mapViews(problem, ({ rows, columns }) => toSparse(zeros(rows, columns)));
    expect(() => solver.fit(blank)).toThrow('no direction in common');
    expect(() => solver.fit(problem).embed(tall.target, 'source')).toThrow('20 features');
  });

  test('refuses a job that would not fit in memory', () => {
    expect(() => solver.fit(problem, { ...defaultContext, memory: 100 })).toThrow('maxTerms');
  });

  test('gives an empty document a zero vector', () => {
    const projection = solver.fit(problem);
    for (const side of ['source', 'target']) {
      const matrix = toSparse(zeros(1, tall[side].matrix.columns));
      expect(projection.embed({ matrix }, side).values.some((value) => value !== 0)).toBe(false);
    }
  });

  test('explains the whole score where there is no mean to take off', () => {
    const mirrored = (matrix) => fromRows([...toRows(matrix), ...toMlMatrix(matrix).neg().to2DArray()]);
    const projection = solver.fit(mapViews(problem, mirrored)).truncate(6);
    const pair = mapViews(tall, (matrix) => sliceRows(matrix, 3, 4));
    const total = projection.explain(pair).values.reduce((sum, value) => sum + value);
    expect(total).toBeCloseTo(scoresOf(projection, pair)[0][0], 4);
  });
});
