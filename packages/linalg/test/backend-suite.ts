import type { Compute, DenseMatrix } from '@isogloss/core';
import * as linalg from '@isogloss/linalg';
import { CholeskyDecomposition, EigenvalueDecomposition, SingularValueDecomposition } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { distance, matrixOf, plainGram, plainProduct, randomDense, zipfSparse } from './support.js';

const { addDiagonal, fromRows, identity, scaleRows, toMlMatrix, transpose, zeros } = linalg;

/** What every back end must pass. */
export function describeBackend(compute: Compute) {
  describe('dense products', () => {
    // Around the edges of a panel (3 × 12), a strip (24), a run of depth (512) and a tile (768).
    const shapes = [
      [1, 1, 1],
      [1, 9, 1],
      [9, 1, 7],
      [1, 600, 13],
      [2, 5, 11],
      [4, 25, 13],
      [25, 513, 23],
      [769, 3, 5],
      [5, 3, 770],
      [97, 130, 101],
      [0, 3, 2],
      [3, 0, 2],
      [2, 3, 0],
    ];
    it.each(shapes)('equal plain loops at %i × %i × %i', (m, k, n) => {
      const [a, b] = [randomDense(m, k, 1), randomDense(k, n, 2)];
      const expected = plainProduct(a, b);
      expect(distance(linalg.multiply(a, b, compute), expected)).toBeLessThan(2e-5);
      expect(distance(linalg.multiplyTransposed(a, transpose(b), compute), expected)).toBeLessThan(2e-5);
      expect(distance(linalg.transposeMultiply(transpose(a), b, compute), expected)).toBeLessThan(2e-5);
      expect(distance(linalg.gram(a, compute), plainGram(a))).toBeLessThan(2e-4);
      expect(distance(linalg.scatter(b, compute), plainGram(transpose(b)))).toBeLessThan(2e-4);
    });

    it('read an array that starts part-way into its buffer', () => {
      const a = linalg.dense(5, 7, randomDense(1, 40).values.subarray(3, 38));
      expect(distance(linalg.gram(a, compute), plainGram(a))).toBeLessThan(1e-6);
    });
  });

  describe.each([1, 2, 64, 65, 201])('triangles of size %i', (size) => {
    const a = addDiagonal(plainGram(randomDense(size, size)), 1);
    const l = fromRows(new CholeskyDecomposition(toMlMatrix(a)).lowerTriangularMatrix);
    const withJunkAbove = ({ values }: DenseMatrix) =>
      matrixOf(size, (i, j) => (j > i ? 7 : values[i * size + j]));

    it("give ml-matrix's Cholesky factor", () => {
      expect(distance(linalg.cholesky(withJunkAbove(a), compute), l)).toBeLessThan(1e-5);
    });

    it('give the congruence LᵀAL', () => {
      const expected = plainProduct(transpose(l), plainProduct(a, l));
      const error = distance(linalg.congruence(withJunkAbove(l), a, compute), expected);
      expect(error / Math.max(...linalg.diagonal(expected))).toBeLessThan(5e-6);
    });

    it('invert and solve', () => {
      const b = randomDense(size, 5);
      const inverse = linalg.invertCholesky(withJunkAbove(l), compute);
      expect(distance(plainProduct(a, inverse), identity(size))).toBeLessThan(2e-5);
      expect(distance(plainProduct(a, linalg.solveCholesky(l, b, compute)), b)).toBeLessThan(2e-5);
    });

    it.each([
      ['left', false],
      ['left', true],
      ['right', false],
      ['right', true],
    ] as const)('multiply and solve on the %s, transposed: %s', (side, isTransposed) => {
      const options = { side, transpose: isTransposed };
      const triangle = isTransposed ? transpose(l) : l;
      const times = (x: DenseMatrix) =>
        side === 'left' ? plainProduct(triangle, x) : plainProduct(x, triangle);
      for (const width of [1, 17]) {
        const b = side === 'left' ? randomDense(size, width) : randomDense(width, size);
        expect(
          distance(linalg.multiplyTriangular(withJunkAbove(l), b, options, compute), times(b)),
        ).toBeLessThan(1e-5);
        expect(
          distance(times(linalg.solveTriangular(withJunkAbove(l), b, options, compute)), b),
        ).toBeLessThan(1e-5);
      }
    });
  });

  it('handles triangles that span several tiles', () => {
    const a = addDiagonal(linalg.gram(randomDense(803, 40), compute), 10);
    const l = linalg.cholesky(a, compute);
    const probe = randomDense(803, 2);
    const image = plainProduct(a, probe);
    const lTransposed = linalg.multiplyTriangular(
      l,
      identity(803),
      { side: 'right', transpose: true },
      compute,
    );
    expect(
      distance(plainProduct(linalg.multiplyTriangular(l, lTransposed, {}, compute), probe), image),
    ).toBeLessThan(2e-4);
    expect(distance(plainProduct(linalg.invertCholesky(l, compute), image), probe)).toBeLessThan(2e-5);
  });

  it.each([-1, Number.NaN, Infinity])('refuses to factor a matrix with %s on its diagonal', (entry) => {
    const a = matrixOf(70, (i, j) => (i !== j ? 0 : i === 69 ? entry : 1));
    expect(() => linalg.cholesky(a, compute)).toThrow(expect.objectContaining({ code: 'numeric' }));
  });

  describe('qr', () => {
    it.each([
      ['a column', randomDense(9, 1)],
      ['a row', randomDense(1, 9)],
      ['a tall matrix', randomDense(230, 200)],
      ['a wide matrix', randomDense(20, 45)],
      ['a matrix of low rank', plainProduct(randomDense(60, 3), randomDense(3, 20))],
      ['zeros', zeros(12, 8)],
    ])('factors %s', (_, a) => {
      const { q, r } = linalg.qr(a, compute);
      expect(distance(plainProduct(q, r), a)).toBeLessThan(1e-5);
      expect(distance(plainGram(transpose(q)), identity(Math.min(a.rows, a.columns)))).toBeLessThan(5e-6);
      expect(linalg.toRows(r).every((row, i) => row[i] >= 0 && row.slice(0, i).every((x) => x === 0))).toBe(
        true,
      );
    });
  });

  describe('symmetricEigen', () => {
    const rotation = linalg.qr(randomDense(220, 220)).q;
    const withSpectrum = (value: (i: number) => number) =>
      linalg.multiplyTransposed(
        linalg.scaleColumns(
          rotation,
          Array.from({ length: 220 }, (_, i) => value(i)),
        ),
        rotation,
      );
    const gluedWilkinson = matrixOf(210, (i, j) => {
      if (i === j) return Math.abs((i % 21) - 10);
      return Math.abs(i - j) !== 1 ? 0 : Math.max(i, j) % 21 === 0 ? 1e-5 : 1;
    });

    it.each([
      ['one entry', fromRows([[-3]])],
      ['a small matrix', plainGram(randomDense(7, 7))],
      ['an indefinite matrix', withSpectrum((i) => i - 100.5)],
      ['two large clusters', withSpectrum((i) => (i < 120 ? 1 : 2))],
      ['eigenvalues over ten decades', withSpectrum((i) => 10 ** (-i / 22))],
      ['a matrix of low rank', plainGram(randomDense(150, 4))],
      ['tiny entries', linalg.scale(plainGram(randomDense(40, 40)), 1e-20)],
      ['huge entries', linalg.scale(plainGram(randomDense(40, 40)), 1e15)],
      ['glued Wilkinson matrices', gluedWilkinson],
      ['a path', matrixOf(101, (i, j) => (Math.abs(i - j) === 1 ? 1 : 0))],
      ['ones', matrixOf(90, () => 1)],
      ['the identity', identity(50)],
      ['zeros', zeros(30, 30)],
    ])('has small residuals and orthonormal vectors for %s', (_, a) => {
      const { values, vectors } = linalg.symmetricEigen(a, {}, compute);
      const norm = Math.max(...values.map(Math.abs));
      expect(distance(plainProduct(vectors, a), scaleRows(vectors, values))).toBeLessThanOrEqual(3e-6 * norm);
      expect(distance(plainGram(vectors), identity(a.rows))).toBeLessThan(1e-5);
      expect([...values]).toEqual([...values].sort((x, y) => y - x));
    });

    it("gives ml-matrix's leading pairs, with the largest entry of each vector positive", () => {
      const a = plainGram(randomDense(60, 60));
      const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(toMlMatrix(a));
      const expected = eigenvectorMatrix
        .transpose()
        .to2DArray()
        .reverse()
        .slice(0, 5)
        .map((row) => (Math.max(...row) > -Math.min(...row) ? row : row.map((x) => -x)));
      const { values, vectors } = linalg.symmetricEigen(a, { count: 5 }, compute);
      expect(distance(values, realEigenvalues.reverse().slice(0, 5))).toBeLessThan(3e-5);
      expect(distance(vectors, fromRows(expected))).toBeLessThan(1e-4);
    });

    it('refuses a matrix that is not finite', () => {
      expect(() => linalg.symmetricEigen(fromRows([[Number.NaN]]), {}, compute)).toThrow(/holds NaN/);
    });
  });

  describe('truncatedSvd', () => {
    const asOperator = (a: DenseMatrix) => ({
      rows: a.rows,
      columns: a.columns,
      multiply: (block: DenseMatrix) => linalg.multiply(a, block, compute),
      transposeMultiply: (block: DenseMatrix) => linalg.transposeMultiply(a, block, compute),
    });

    it.each([
      ['a tall sparse matrix', zipfSparse(90, 50), 6],
      ['a wide sparse matrix', zipfSparse(50, 90), 6],
      ['more values than there are', randomDense(4, 9), 7],
      ['more values than the rank', plainProduct(randomDense(60, 3), randomDense(3, 40)), 6],
    ])("gives ml-matrix's values for %s, also from products alone", (_, a, rank) => {
      const count = Math.min(rank, a.rows, a.columns);
      const expected = new SingularValueDecomposition(toMlMatrix(a), { autoTranspose: true }).diagonal.slice(
        0,
        count,
      );
      for (const given of [a, asOperator(linalg.toDense(a))]) {
        const { values, left, right } = linalg.truncatedSvd(given, { rank, seed: 3 }, compute);
        expect(distance(values, expected)).toBeLessThan(1e-4);
        expect(distance(plainProduct(left, a), scaleRows(right, values))).toBeLessThan(1e-4);
        expect(distance(plainGram(left), identity(count))).toBeLessThan(1e-4);
        expect(distance(plainGram(right), identity(count))).toBeLessThan(1e-4);
      }
    });
  });
}
