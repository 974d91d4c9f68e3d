import { execFileSync } from 'node:child_process';
import { type Compute, defaultContext, type Matrix } from '@isogloss/core';
import * as linalg from '@isogloss/linalg';
import { createTeam } from '@isogloss/threads';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { describeBackend } from './backend-suite.js';
import { distance, matrixOf, plainGram, plainProduct, randomDense, zipfSparse } from './support.js';

const { multiply, multiplyTransposed, sliceRows, toDense, transpose } = linalg;
const team = createTeam({ threads: 2 });
afterAll(() => team.close());

describe('WebAssembly', () => describeBackend(defaultContext));

describe('sparse operands', () => {
  const size = fc.integer({ min: 0, max: 70 });

  it('give the products of plain loops, in any mix with dense ones', () => {
    fc.assert(
      fc.property(size, size, size, fc.boolean(), fc.boolean(), (m, k, n, aIsDense, bIsDense) => {
        const as = (isDense: boolean, matrix: Matrix) => (isDense ? toDense(matrix) : matrix);
        const a = as(aIsDense, zipfSparse(m, k, 1));
        const b = as(bIsDense, transpose(zipfSparse(n, k, 2)));
        const expected = plainProduct(a, b);
        expect(distance(multiply(a, b), expected)).toBeLessThan(1e-6);
        expect(distance(multiplyTransposed(a, transpose(b)), expected)).toBeLessThan(1e-6);
        expect(distance(linalg.transposeMultiply(transpose(a), b), expected)).toBeLessThan(1e-6);
        expect(
          distance(linalg.multiplySparse(linalg.toSparse(a), linalg.toSparse(b)), expected),
        ).toBeLessThan(1e-6);
        const mask = zipfSparse(m, n, 3);
        const masked = toDense(mask).values.map((weight, at) => weight * expected.values[at]);
        expect(distance(linalg.sampleProduct(a, transpose(b), mask), masked)).toBeLessThan(1e-6);
      }),
      { numRuns: 80 },
    );
  });

  it('keep a sparse product sorted across pieces and a million columns, whatever the order of the factors', () => {
    const [a, narrow] = [zipfSparse(2000, 40), zipfSparse(40, 1000, 2)];
    const spread = (column: number) => 1040 * column + 7;
    const wide = {
      ...narrow,
      columns: 2 ** 20,
      indices: narrow.indices.map(spread),
      values: narrow.values.slice(),
    };
    for (let row = 0; row < wide.rows; row++)
      for (const array of [wide.indices, wide.values])
        array.subarray(wide.offsets[row], wide.offsets[row + 1]).reverse();
    const product = linalg.multiplySparse(linalg.stackRows(Array(6).fill(a)), wide);
    const expected = linalg.stackRows(Array(6).fill(linalg.toSparse(plainProduct(a, narrow))));
    expect(product.indices.length).toBeGreaterThan(2 ** 20);
    expect(distance(product.offsets, expected.offsets)).toBe(0);
    expect(distance(product.indices, expected.indices.map(spread))).toBe(0);
    expect(distance(product.values, expected.values)).toBe(0);
  });

  it.each([1, 5, 40, 1000])('keep the excess of the %i largest positive entries of a row', (count) => {
    const [a, b] = [zipfSparse(30, 200), zipfSparse(200, 101, 2)];
    const expected = linalg.toRows(plainProduct(a, b)).map((row) => {
      const floor = Math.max(0, row.toSorted((x, y) => y - x)[count] ?? 0);
      return row.map((value) => Math.max(0, value - floor));
    });
    expect(distance(linalg.multiplyKeepingExcess(a, b, count), linalg.fromRows(expected))).toBeLessThan(1e-6);
  });

  it('keep no excess where the largest entries tie with the next', () => {
    const [a, b] = [[[1]], [[2, 5, 2, 2, 1]]].map((rows) => linalg.toSparse(linalg.fromRows(rows)));
    expect(linalg.toRows(linalg.multiplyKeepingExcess(a, b, 2))).toEqual([[0, 3, 0, 0, 0]]);
  });

  it('give exactly symmetric Gram matrices across strips and pieces', () => {
    const a = zipfSparse(1100, 300);
    const gram = linalg.gram(a);
    expect(distance(gram, plainGram(a))).toBeLessThan(2e-6);
    expect(distance(gram, transpose(gram))).toBe(0);
    expect(distance(gram, multiplyTransposed(a, a))).toBe(0);
    expect(distance(linalg.scatter(transpose(a)), gram)).toBe(0);
  });

  it('may have more terms than the scratch space holds', () => {
    const terms = 530_000;
    const row = linalg.toSparse(linalg.dense(1, terms, new Float32Array(terms).fill(1)));
    const b = linalg.dense(
      terms,
      2,
      new Float32Array(2 * terms).map((_, at) => at % 2),
    );
    expect(linalg.toRows(multiply(row, b))).toEqual([[0, terms]]);
  });

  it('have a smallest eigenvalue', () => {
    const path = (size: number) => linalg.toSparse(matrixOf(size, (i, j) => (Math.abs(i - j) === 1 ? 1 : 0)));
    for (const size of [1, 9, 400])
      expect(linalg.smallestEigenvalue(path(size))).toBeCloseTo(-2 * Math.cos(Math.PI / (size + 1)), 6);
    expect(linalg.smallestEigenvalue(linalg.toSparse(linalg.identity(50)))).toBeCloseTo(1, 10);
    expect(linalg.smallestEigenvalue(linalg.zeros(50, 50))).toBe(0);
  });
});

describe('a quantised matrix', () => {
  it.each([
    [1, 5],
    [200, 37],
    [200, 300],
  ])('is within half a step, and multiplies as its floats do: %i rows, %i columns', (rows, columns) => {
    const [a, b] = [zipfSparse(rows, 90), randomDense(90, columns)];
    const quantised = linalg.quantise(b);
    const stepOf = (at) => quantised.steps[Math.floor(at / columns)];
    const floats = Float32Array.from(quantised.levels, (level, at) => level * stepOf(at));
    expect(floats.every((value, at) => Math.abs(value - b.values[at]) <= 0.501 * stepOf(at))).toBe(true);
    expect(Math.max(...quantised.steps)).toBeLessThanOrEqual(0.5 / 127);
    const expected = plainProduct(a, linalg.dense(90, columns, floats));
    expect(distance(linalg.multiplyQuantised(a, quantised), expected)).toBeLessThan(1e-5);
  });
});

describe('an embedding table', () => {
  it.each([3, 16, 70])('multiplies and descends as plain loops do, with %i columns', (columns) => {
    let expected = randomDense(1500, columns);
    const table = new linalg.EmbeddingTable(expected, 40);
    for (const rows of [40, 7, 0]) {
      const [batch, pulls] = [zipfSparse(rows, 1500, rows), randomDense(rows, columns, 5)];
      expect(distance(table.multiply(batch), plainProduct(batch, expected))).toBeLessThan(1e-5);
      const ratesOf = (squares) => squares.map((square) => 1 / (1 + square));
      table.descend(batch, pulls, ratesOf);
      const gradient = plainProduct(linalg.transpose(batch), pulls);
      const rates = ratesOf(linalg.rowNorms(gradient).map((norm) => norm ** 2));
      expected = linalg.add(expected, linalg.scaleRows(gradient, rates), 1, -1);
      expect(distance(table.toDense(), expected)).toBeLessThan(1e-5);
    }
  });

  it('refuses a batch that does not fit it', () => {
    const table = new linalg.EmbeddingTable(randomDense(10, 4), 2);
    expect(() => table.multiply(zipfSparse(2, 11))).toThrow("table's 10 rows");
    expect(() => table.descend(zipfSparse(3, 10), randomDense(3, 4), (squares) => squares)).toThrow(
      '2 rows at most',
    );
  });
});

it('sums weighted matrices of any length', () => {
  const [a, b] = [randomDense(3, 5471, 1), randomDense(3, 5471, 2)];
  expect(distance(linalg.weightedSum([2, -0.5], [a, b]), linalg.add(a, b, 2, -0.5))).toBeLessThan(1e-6);
  expect(() => linalg.weightedSum([1, 1], [a, randomDense(3, 2)])).toThrow('equal shapes');
});

it('keeps a NaN among the largest, and the other rows whole', () => {
  const matrix = linalg.toSparse(
    linalg.fromRows([
      [1, 9, 3, 2],
      [5, 6, 7, 8],
    ]),
  );
  matrix.values[1] = Number.NaN;
  expect(linalg.toRows(linalg.keepLargest(matrix, 2))).toEqual([
    [0, Number.NaN, 3, 0],
    [0, 0, 7, 8],
  ]);
  expect(() => linalg.quantise(linalg.toDense(matrix))).toThrow('NaN');
});

it('finds the value at a rank as sorting does', () => {
  const numbers = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 1, maxLength: 40 });
  fc.assert(
    fc.property(numbers, (given) => {
      const values = Float32Array.from(given);
      expect(given.map((_, rank) => linalg.valueAtRank(values, rank))).toEqual(
        given.toSorted((a, b) => b - a),
      );
      expect([...values]).toEqual(given);
    }),
  );
});

describe('the same bits', () => {
  const a = randomDense(301, 700, 1);
  const b = randomDense(203, 700, 2);
  const queries = zipfSparse(301, 700, 3);
  const documents = zipfSparse(403, 700, 4);
  const positive = linalg.addDiagonal(linalg.scatter(a), 1);
  const l = linalg.cholesky(positive);
  const pairs = Array.from({ length: 5000 }, (_, at) => at % 203);

  it.each([
    ['dense × dense', a, (rows) => multiply(rows, transpose(b))],
    ['dense × denseᵀ', a, (rows) => multiplyTransposed(rows, b)],
    ['dense × sparseᵀ', a, (rows) => multiplyTransposed(rows, documents)],
    ['sparse × dense', queries, (rows) => multiply(rows, transpose(b))],
    ['sparse × sparseᵀ', queries, (rows) => multiplyTransposed(rows, documents)],
    ['a triangular product', a, (rows) => linalg.multiplyTriangular(l, toDense(rows), { side: 'right' })],
    [
      'a triangular solve',
      a,
      (rows) => linalg.solveTriangular(l, toDense(rows), { side: 'right', transpose: true }),
    ],
  ] as [string, Matrix, (rows: Matrix) => Matrix][])(
    'come for a row of %s in any batch',
    (_, rows, product) => {
      const whole = product(rows);
      for (const [from, to] of [
        [0, 1],
        [200, 201],
        [7, 50],
      ])
        expect(distance(product(sliceRows(rows, from, to)), sliceRows(whole, from, to))).toBe(0);
    },
  );

  it.each([
    ['multiplyTransposed', (on) => multiplyTransposed(a, b, on)],
    ['a single row', (on) => multiply(sliceRows(a, 0, 1), positive, on)],
    ['unshared operands', (on) => linalg.gram({ ...a, values: a.values.slice() }, on)],
    ['sparse × dense', (on) => multiply(queries, positive, on)],
    ['sparse × sparse', (on) => multiplyTransposed(linalg.toSparse(a), documents, on)],
    ['multiplySparse', (on) => linalg.multiplySparse(queries, transpose(documents), on)],
    ['rowDots', (on) => linalg.rowDots(a, b, pairs, pairs.toReversed(), on)],
    ['cholesky', (on) => linalg.cholesky(positive, on)],
    ['invertCholesky', (on) => linalg.invertCholesky(l, on)],
    ['multiplyTriangular', (on) => linalg.multiplyTriangular(l, b, { side: 'right' }, on)],
    ['qr', (on) => linalg.qr(transpose(b), on).q],
  ] as [string, (on: Compute) => Matrix | Float64Array][])(
    'come from one thread and two for %s',
    (_, run) => {
      expect(distance(run({ team }), run(defaultContext))).toBe(0);
    },
  );

  it('come from one thread and two for an eigenproblem that is cut into bands', () => {
    const large = linalg.gram(randomDense(1001, 60));
    const [one, two] = [defaultContext, { team }].map((on) =>
      linalg.symmetricEigen(large, { count: 70 }, on),
    );
    expect(two.values).toEqual(one.values);
    expect(distance(two.vectors, one.vectors)).toBe(0);
    expect(distance(multiply(two.vectors, large), linalg.scaleRows(two.vectors, two.values))).toBeLessThan(
      1e-4,
    );
  });
});

it('runs without SharedArrayBuffer and without the flag for fused multiply-add', () => {
  const program = `
    delete globalThis.SharedArrayBuffer;
    delete process.getBuiltinModule;
    const { addDiagonal, dense, symmetricEigen } = await import('@isogloss/linalg');
    const ones = dense(100, 100, new Array(10000).fill(1));
    console.log(symmetricEigen(addDiagonal(ones, 1), { count: 2 }).values.map(Math.round).join());`;
  const cwd = new URL('..', import.meta.url);
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', program], {
    cwd,
    encoding: 'utf8',
  });
  expect(output.trim()).toBe('101,1');
});
