import {
  type Compute,
  type DenseMatrix,
  defaultContext,
  type Matrix,
  type MatrixView,
  type SparseMatrix,
} from '@isogloss/core';
import { zeros } from './create.js';
import { requireShapes } from './shape.js';
import { multiplyByDense } from './sparse/times-dense.js';
import { multiplyIndexed, termIndexOf } from './sparse/times-sparse.js';
import { mirrorLower, transpose } from './transpose.js';
import { transposed, viewOf } from './view.js';
import { backendOf } from './wasm/backend.js';

// Operands may be dense or sparse; the result is dense. On the built-in kernels, a row of a product
// has the same bits whatever other rows A has. The index of a sparse B is kept with that object, so
// reuse B, and do not change its entries afterwards.

/** AB */
export function multiply(a: Matrix, b: Matrix, compute: Compute = defaultContext): DenseMatrix {
  requireShapes(a.columns === b.rows, 'AB needs as many columns in A as rows in B', a, b);
  if (b.kind === 'dense') return timesDense(a, viewOf(b), compute);
  if (a.kind === 'dense') return transpose(timesDense(transpose(b), viewOf(transpose(a)), compute));
  return timesSparse(a, b, 'rows', compute);
}

/** ABᵀ: the dot product of every row of A with every row of B. */
export function multiplyTransposed(a: Matrix, b: Matrix, compute: Compute = defaultContext): DenseMatrix {
  requireShapes(a.columns === b.columns, 'ABᵀ needs equal numbers of columns', a, b);
  if (b.kind === 'dense') return timesDense(a, transposed(viewOf(b)), compute);
  if (a.kind === 'dense') return transpose(timesDense(b, transposed(viewOf(a)), compute));
  return timesSparse(a, b, 'columns', compute);
}

/** AᵀB */
export function transposeMultiply(a: Matrix, b: Matrix, compute: Compute = defaultContext): DenseMatrix {
  requireShapes(a.rows === b.rows, 'AᵀB needs equal numbers of rows', a, b);
  if (a.kind === 'sparse') return multiply(transpose(a), b, compute);
  if (b.kind === 'sparse') return transpose(multiply(transpose(b), a, compute));
  return denseProduct(transposed(viewOf(a)), viewOf(b), compute);
}

/** AAᵀ, exactly symmetric, at half the cost of a full product. */
export function gram(a: Matrix, compute: Compute = defaultContext): DenseMatrix {
  return a.kind === 'dense' ? denseGram(viewOf(a), compute) : sparseGram(a, compute);
}

/** AᵀA, exactly symmetric, at half the cost of a full product. */
export function scatter(a: Matrix, compute: Compute = defaultContext): DenseMatrix {
  return a.kind === 'dense' ? denseGram(transposed(viewOf(a)), compute) : sparseGram(transpose(a), compute);
}

function timesDense(a: Matrix, b: MatrixView, compute: Compute): DenseMatrix {
  if (a.kind === 'dense') return denseProduct(viewOf(a), b, compute);
  const product = zeros(a.rows, b.columns);
  multiplyByDense(a, b, viewOf(product), false, compute.team);
  return product;
}

function timesSparse(
  a: SparseMatrix,
  b: SparseMatrix,
  terms: 'rows' | 'columns',
  { team }: Compute,
): DenseMatrix {
  const product = zeros(a.rows, terms === 'rows' ? b.columns : b.rows);
  multiplyIndexed(a, termIndexOf(b, terms), viewOf(product), false, team);
  return product;
}

function denseProduct(a: MatrixView, b: MatrixView, compute: Compute): DenseMatrix {
  const product = zeros(a.rows, b.columns);
  if (product.values.length > 0 && a.columns > 0) backendOf(compute).multiply(a, b, viewOf(product));
  return product;
}

function denseGram(a: MatrixView, compute: Compute): DenseMatrix {
  const product = zeros(a.rows, a.rows);
  if (a.rows > 0 && a.columns > 0) backendOf(compute).gram(a, viewOf(product));
  mirrorLower(product);
  return product;
}

function sparseGram(a: SparseMatrix, { team }: Compute): DenseMatrix {
  const product = zeros(a.rows, a.rows);
  multiplyIndexed(a, termIndexOf(a, 'columns'), viewOf(product), true, team);
  mirrorLower(product);
  return product;
}
