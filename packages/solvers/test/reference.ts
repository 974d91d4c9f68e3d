import { seededRandom } from '@isogloss/core';
import { fromRows, multiplyTransposed, toMlMatrix, toRows, toSparse } from '@isogloss/linalg';
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { expect } from 'vitest';

// The papers' equations in 64 bits on ml-matrix, with none of the solvers' shortcuts.

/** Two sparse, noisy views of four hidden factors. */
export function sampleViews(items, sourceFeatures, targetFeatures, seed = 0) {
  const random = seededRandom(seed);
  const hidden = Matrix.rand(items, 4, { random: random.normal });
  const view = (features) => {
    const values = hidden
      .mmul(Matrix.rand(4, features, { random: random.normal }))
      .add(Matrix.rand(items, features, { random: random.normal }));
    const rows = values
      .to2DArray()
      .map((row) => row.map((value) => Math.max(0, value) / Math.sqrt(8 * features)));
    return { matrix: toSparse(fromRows(rows)) };
  };
  return { source: view(sourceFeatures), target: view(targetFeatures) };
}

export const maskOf = (rows, columns, keeps) =>
  toSparse(
    fromRows(Array.from({ length: rows }, (_, i) => Array.from({ length: columns }, (_, j) => +keeps(i, j)))),
  );

export const centred = ({ matrix }) => toMlMatrix(matrix).subRowVector(toMlMatrix(matrix).mean('column'));

export const masked = (matrix, mask) => (mask ? Matrix.mul(matrix, toMlMatrix(mask)) : matrix);

export function covariances({ source, target, masks = {} }) {
  const [x, y] = [centred(source), centred(target)];
  return {
    xx: masked(x.transpose().mmul(x), masks.xx),
    xy: masked(x.transpose().mmul(y), masks.xy),
    yy: masked(y.transpose().mmul(y), masks.yy),
  };
}

export const eigen = (matrix) => new EigenvalueDecomposition(matrix, { assumeSymmetric: true });

export function mended(matrix, ridge) {
  const shift = Math.max(0, -eigen(matrix).realEigenvalues[0]);
  return Matrix.eye(matrix.rows, matrix.rows, ridge + shift).add(matrix);
}

export function blocks(xx, xy, yy) {
  return Matrix.zeros(xx.rows + yy.rows, xx.rows + yy.rows)
    .setSubMatrix(xx, 0, 0)
    .setSubMatrix(xy, 0, xx.rows)
    .setSubMatrix(xy.transpose(), xx.rows, 0)
    .setSubMatrix(yy, xx.rows, xx.rows);
}

/** The two sides of Eq. 1. */
export function equationOne(problem, lambda) {
  const { xx, xy, yy } = covariances(problem);
  const zero = (matrix) => Matrix.mul(matrix, 0);
  const [bx, by] = [xx, yy].map((matrix) => mended(Matrix.mul(matrix, 1 - lambda), lambda));
  return { left: blocks(zero(xx), xy, zero(yy)), right: blocks(bx, zero(xy), by) };
}

/** The leading solutions of left·v = ρ·right·v, as columns. */
export function generalisedEigen({ left, right }, count) {
  const { realEigenvalues, eigenvectorMatrix } = eigen(right);
  const whitening = eigenvectorMatrix.divRowVector(realEigenvalues.map(Math.sqrt));
  const found = eigen(whitening.transpose().mmul(left).mmul(whitening));
  const order = Array.from({ length: count }, (_, k) => left.rows - 1 - k);
  return {
    values: order.map((k) => found.realEigenvalues[k]),
    vectors: whitening.mmul(found.eigenvectorMatrix.subMatrixColumn(order)),
  };
}

export function splitRows(vectors, top) {
  const rows = vectors.to2DArray();
  return [new Matrix(rows.slice(0, top)), new Matrix(rows.slice(top))];
}

/** The score of §3.3 between all items, which with no masks is the cosine. */
export function paperScores({ source, target, masks = {} }, [a, b], prepare = centred) {
  const [x, y] = [prepare(source), prepare(target)];
  const norms = (items, basis, mask) => {
    const form = masked(basis.mmul(basis.transpose()), mask);
    const lengths = (matrix) => items.mmul(matrix).mul(items).sum('row');
    const fallbacks = lengths(Matrix.diag(form.diag()));
    return lengths(form).map((square, item) => Math.sqrt(square > 0 ? square : fallbacks[item]));
  };
  const products = x.mmul(masked(a.mmul(b.transpose()), masks.xy)).mmul(y.transpose());
  return products
    .divColumnVector(norms(x, a, masks.xx))
    .divRowVector(norms(y, b, masks.yy))
    .to2DArray();
}

export const scoresOf = (projection, { source, target }) =>
  toRows(multiplyTransposed(projection.embed(source, 'source'), projection.embed(target, 'target')));

export function expectClose(actual, expected, tolerance = 2e-3) {
  const [found, wanted] = [[...actual].flat(), [...expected].flat()];
  expect(found.length).toBe(wanted.length);
  const error = found.reduce((most, value, at) => Math.max(most, Math.abs(value - wanted[at])), 0);
  expect(error).toBeLessThan(tolerance);
}
