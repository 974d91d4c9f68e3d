import type { Backend, DenseMatrix, MatrixView, TriangularOptions, Tridiagonalization } from '@isogloss/core';
import { zeros } from '@isogloss/linalg';
import type { Library } from './library.js';

// The enumerations of cblas.h.
const ROW_MAJOR = 101;
const AS_IS = 111;
const TRANSPOSED = 112;
const LOWER = 122;
const NON_UNIT = 131;
const LEFT = 141;
const RIGHT = 142;

/** LAPACK reads by columns, so our lower triangle is its upper. */
const UPPER = 'U';

/** Columns of work space for the blocked tridiagonalisation. */
const PANEL = 64;

/** `use` gives the library, ready for one call of about that many multiplications. */
export function routinesOf(use: (multiplications: number) => Library): Omit<Backend, 'name'> {
  return {
    addProduct: (a, b, c, alpha) => addProduct(use(a.rows * a.columns * b.columns), a, b, c, alpha),
    multiply: (a, b, c) => addProduct(use(a.rows * a.columns * b.columns), a, b, c, 1),
    gram(a, c) {
      use(a.rows ** 2 * a.columns).ssyrk(
        ROW_MAJOR,
        LOWER,
        orientationOf(a),
        a.rows,
        a.columns,
        1,
        ...storageOf(a),
        1,
        ...storageOf(c),
      );
    },
    multiplyTriangular(l, b, options) {
      const product = zeros(b.rows, b.columns);
      product.values.set(b.values);
      applyTriangle(use(l.rows * b.values.length).strmm, l, product, options);
      return product;
    },
    solveTriangular: (l, b, options) => applyTriangle(use(l.rows * b.values.length).strsm, l, b, options),
    cholesky: (a) => inPlace(use(a.rows ** 3).spotrf, a) === 0,
    invertCholesky(l) {
      const inverse = lowerOf(l);
      inPlace(use(l.rows ** 3).spotri, inverse);
      return inverse;
    },
    tridiagonalize: (a) => tridiagonalize(use(a.rows ** 3), a),
  };
}

function addProduct({ sgemm }: Library, a: MatrixView, b: MatrixView, c: MatrixView, alpha: number): void {
  const shape = [orientationOf(a), orientationOf(b), c.rows, c.columns, a.columns];
  sgemm(ROW_MAJOR, ...shape, alpha, ...storageOf(a), ...storageOf(b), 1, ...storageOf(c));
}

function applyTriangle(
  routine: Library['strmm'],
  l: DenseMatrix,
  b: DenseMatrix,
  { side, transpose }: TriangularOptions,
): void {
  const form = [side === 'right' ? RIGHT : LEFT, LOWER, transpose ? TRANSPOSED : AS_IS, NON_UNIT];
  routine(ROW_MAJOR, ...form, b.rows, b.columns, 1, l.values, l.columns, b.values, b.columns);
}

/** Returns LAPACK's status, which is 0 on success. */
function inPlace(routine: Library['spotrf'], { rows, values }: DenseMatrix): number {
  const size = Int32Array.of(rows);
  const status = new Int32Array(1);
  routine(UPPER, size, values, size, status, UPPER.length);
  return status[0];
}

function tridiagonalize({ ssytrd }: Library, a: DenseMatrix): Tridiagonalization {
  const { rows, values } = lowerOf(a);
  const size = Int32Array.of(rows);
  const [diagonal, offDiagonal, scales] = [0, 1, 2].map(() => new Float32Array(rows + 1));
  const work = new Float32Array(PANEL * rows);
  const outputs = [diagonal, offDiagonal.subarray(1), scales.subarray(1)];
  ssytrd(
    UPPER,
    size,
    values,
    size,
    ...outputs,
    work,
    Int32Array.of(work.length),
    new Int32Array(1),
    UPPER.length,
  );
  const widen = (numbers: Float32Array): Float64Array => new Float64Array(numbers.subarray(0, rows));
  return {
    diagonal: widen(diagonal),
    offDiagonal: widen(offDiagonal),
    scales: widen(scales),
    reflectors: { values, offset: 0, rows, columns: rows, rowStride: rows, columnStride: 1 },
  };
}

function lowerOf({ rows, values }: DenseMatrix): DenseMatrix {
  const lower = zeros(rows, rows);
  for (let i = 0; i < rows; i++) lower.values.set(values.subarray(i * rows, i * rows + i + 1), i * rows);
  return lower;
}

function orientationOf({ columnStride }: MatrixView): number {
  return columnStride === 1 ? AS_IS : TRANSPOSED;
}

/** The first entry and the leading dimension, which BLAS checks against the width even for a single row. */
function storageOf({ values, offset, columns, rowStride, columnStride }: MatrixView): [Float32Array, number] {
  return [values.subarray(offset), columnStride === 1 ? Math.max(rowStride, columns) : columnStride];
}
