import {
  type Compute,
  denseSchema,
  float32Schema,
  float64Schema,
  type Matrix,
  type Side,
  type SparseMatrix,
  sparseSchema,
  z,
} from '@isogloss/core';
import {
  dense,
  diagonal,
  multiplyVector,
  rowDots,
  rowNorms,
  scaleRows,
  stackColumns,
  transposeMultiplyVector,
} from '@isogloss/linalg';
import { type Centred, centre, project } from '../covariance/centred.js';
import { product } from '../covariance/product.js';
import { presence } from './items.js';

const sideSchema = z.object({
  mean: float32Schema,
  /** A or B: whole if a covariance that it meets is full, and otherwise a few columns for people to read. */
  basis: denseSchema,
  /** (AAᵀ) ⊗ Ixx, or (BBᵀ) ⊗ Iyy. */
  norm: sparseSchema.optional(),
});

export const maskedFormsSchema = z.object({
  source: sideSchema,
  target: sideSchema,
  /** (ABᵀ) ⊗ Ixy */
  cross: sparseSchema.optional(),
  values: float64Schema,
  /** What was added to the diagonal of each covariance that had to be mended. */
  shifts: z.record(z.string(), z.number()),
});

/** All that the masked score needs. A form that is absent has no mask. */
export type MaskedForms = z.output<typeof maskedFormsSchema>;

/** Vectors whose dot product is the score of §3.3: xᵀ((ABᵀ) ⊗ Ixy)y over the two masked norms. */
export function maskedVectors(forms: MaskedForms, items: Matrix, side: Side, compute: Compute): Matrix {
  const x = centre(items, forms[side].mean);
  const vectors =
    forms.cross === undefined
      ? project(x, forms[side].basis, compute)
      : side === 'source'
        ? sourceFactor(x, forms.cross, forms.target.mean, compute)
        : targetFactor(items, forms.cross, forms.source.mean);
  return scaleRows(vectors, inverseNorms(forms, items, side, compute));
}

/** 1 / √(xᵀ((AAᵀ) ⊗ Ixx)x) for each item, and 0 for one that is empty. */
export function inverseNorms(forms: MaskedForms, items: Matrix, side: Side, compute: Compute): Float64Array {
  const { mean, basis, norm } = forms[side];
  const x = centre(items, mean);
  const norms = norm === undefined ? rowNorms(project(x, basis, compute)) : maskedNorms(x, norm, compute);
  return presence(items).map((present, item) => (norms[item] > 0 ? present / norms[item] : 0));
}

// With x = m − o, and T the masked ABᵀ: xᵀT(y − μ) = [mᵀT, −xᵀTμ, 1] · [y, 1, −oᵀTy]. Two more columns
// thus centre both sides and leave them sparse. A dense x has o = 0, and a 0 in place of its 1.

function sourceFactor(x: Centred, cross: SparseMatrix, targetMean: Float32Array, compute: Compute): Matrix {
  const towardsMean = multiplyVector(cross, targetMean);
  const origin = dot(x.offset, towardsMean);
  const bias = multiplyVector(x.matrix, towardsMean).map((value) => origin - value);
  const offsetWeight = bias.map(() => (x.matrix.kind === 'sparse' ? 1 : 0));
  return withColumns(product(x.matrix, cross, compute), bias, offsetWeight);
}

function targetFactor(y: Matrix, cross: SparseMatrix, sourceMean: Float32Array): Matrix {
  const bias = multiplyVector(y, transposeMultiplyVector(cross, sourceMean)).map((value) => -value);
  return withColumns(y, new Float64Array(y.rows).fill(1), bias);
}

/** √(xᵀNx). A masked N can make that form negative; such an item takes the diagonal of N alone. */
function maskedNorms(x: Centred, norm: SparseMatrix, compute: Compute): Float64Array {
  const forms = quadraticForms(x, norm, compute);
  const fallbacks = forms.every((form) => form > 0) ? forms : quadraticForms(x, diagonalPart(norm), compute);
  return forms.map((form, item) => Math.sqrt(form > 0 ? form : Math.max(0, fallbacks[item])));
}

function diagonalPart(matrix: SparseMatrix): SparseMatrix {
  const offsets = new Int32Array(matrix.rows + 1).map((_, at) => at);
  return { ...matrix, offsets, indices: offsets.slice(0, -1), values: Float32Array.from(diagonal(matrix)) };
}

/** (m − o)ᵀN(m − o) for each row m. */
function quadraticForms({ matrix, offset }: Centred, form: SparseMatrix, compute: Compute): Float64Array {
  const items = new Int32Array(matrix.rows).map((_, item) => item);
  const pull = multiplyVector(form, offset);
  const [linear, constant] = [multiplyVector(matrix, pull), dot(offset, pull)];
  const squares = rowDots(product(matrix, form, compute), matrix, items, items, compute);
  return squares.map((square, item) => square - 2 * linear[item] + constant);
}

function withColumns(matrix: Matrix, ...columns: Float64Array[]): Matrix {
  return stackColumns([matrix, ...columns.map((column) => dense(matrix.rows, 1, column))]);
}

function dot(a: Float32Array, b: Float64Array): number {
  return b.reduce((sum, value, at) => sum + value * a[at], 0);
}
