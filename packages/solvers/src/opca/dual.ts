import { bothSides, type Compute, type DenseMatrix, type Sides, type SparseMatrix } from '@isogloss/core';
import {
  add,
  addDiagonal,
  columnMeans,
  multiplyTransposed,
  scaleColumns,
  scatter,
  sliceColumns,
  sliceRows,
  solveTriangular,
  stackColumns,
  stackRows,
  subtractOuter,
  transpose,
  transposeMultiply,
} from '@isogloss/linalg';
import { type Centred, combine, gramOf } from '../covariance/centred.js';
import { product } from '../covariance/product.js';
import { divideColumns, leadingEigen, type Spectrum } from '../covariance/spectrum.js';
import { tryCholesky } from '../covariance/whiten.js';
import { singularNoise } from './primal.js';

/**
 * Sv = ρNv over the 2n documents Z = [D₁; D₂], with v = Zᵀc. For Δ = D₁ − D₂ = JZ and g = 2nγ,
 * Woodbury's identity gives γ·ZN⁻¹Zᵀ = ZZᵀ − ZΔᵀ(ΔΔᵀ + gI)⁻¹ΔZᵀ. Its eigenvalues are nγρ, and an
 * eigenvector t gives c ∝ t − (ρ/2)JᵀJt.
 */
export function solveDual(
  views: Sides<Centred>,
  placements: Sides<SparseMatrix>,
  gamma: number,
  dimensions: number,
  compute: Compute,
): Spectrum {
  const pairs = views.source.matrix.rows;
  const symmetric = withoutNoise(jointGram(views, placements, compute), 2 * pairs * gamma, compute);
  const { values: scaled, vectors } = leadingEigen(symmetric, dimensions, compute);
  const rho = scaled.map((value) => value / (pairs * gamma));

  const t = { source: sliceRows(vectors, 0, pairs), target: sliceRows(vectors, pairs) };
  const pull = scaleColumns(add(t.source, t.target, 0.5, -0.5), rho);
  const { source, target } = bothSides((side) => {
    const weights = add(t[side], pull, 1, side === 'source' ? -1 : 1);
    return transposeMultiply(placements[side], combine(views[side], weights, compute), compute);
  });
  const lengths = scaled.map((value) => Math.sqrt(gamma * value));
  return { values: rho, vectors: divideColumns(add(source, target), lengths) };
}

/** ZZᵀ, each language centred by itself. */
function jointGram(views: Sides<Centred>, placements: Sides<SparseMatrix>, compute: Compute): DenseMatrix {
  const placed = bothSides((side) => product(views[side].matrix, placements[side], compute));
  const raw = multiplyTransposed(placed.target, placed.source, compute);
  const across = centreColumns(transpose(centreColumns(raw)));
  return stackRows([
    stackColumns([gramOf(views.source, compute), across]),
    stackColumns([transpose(across), gramOf(views.target, compute)]),
  ]);
}

/** ZZᵀ − ZΔᵀ(ΔΔᵀ + gI)⁻¹ΔZᵀ, from ZZᵀ. */
function withoutNoise(gram: DenseMatrix, ridge: number, compute: Compute): DenseMatrix {
  const pairs = gram.rows / 2;
  const mixed = add(sliceRows(gram, 0, pairs), sliceRows(gram, pairs), 1, -1);
  const differences = add(sliceColumns(mixed, 0, pairs), sliceColumns(mixed, pairs), 1, -1);
  const factor = ridge > 0 ? tryCholesky(addDiagonal(differences, ridge), compute) : undefined;
  if (factor === undefined) throw singularNoise();
  return add(gram, scatter(solveTriangular(factor, mixed, {}, compute), compute), 1, -1);
}

function centreColumns(matrix: DenseMatrix): DenseMatrix {
  return subtractOuter(matrix, new Float64Array(matrix.rows).fill(1), columnMeans(matrix));
}
