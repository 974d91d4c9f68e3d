import {
  bothSides,
  type Context,
  type DenseMatrix,
  type Sides,
  type SparseMatrix,
  seededRandom,
} from '@isogloss/core';
import {
  add,
  multiply,
  multiplyTransposed,
  scaleColumns,
  scaleRows,
  scatter,
  sliceRows,
  symmetricEigen,
  transpose,
  zeros,
} from '@isogloss/linalg';
import { centre } from './centre.js';

const ITERATIONS = 3;
/** Singular values below this share of the largest are rounding error. */
const RANK_TOLERANCE = 3e-3;

/**
 * terms × topics for each language, the broadest topic first: XᵀEΛ^−¼, where EΛEᵀ is the leading part of
 * the centred XXᵀ + YYᵀ. Subspace iteration finds it from products with the sparse data alone.
 */
export function findTopics(
  features: Sides<SparseMatrix>,
  rank: number,
  context: Context,
): Sides<DenseMatrix> {
  const postings = bothSides((side) => transpose(features[side]));
  const similarity = (basis: DenseMatrix): DenseMatrix => {
    const { source, target } = bothSides((side) =>
      multiply(features[side], multiply(postings[side], basis, context), context),
    );
    return centre(add(source, target));
  };
  const pairs = features.source.rows;
  let found = orthonormalise(centre(randomBasis(pairs, Math.min(rank, pairs), context.seed)), context);
  for (let round = 0; round < ITERATIONS; round++) {
    found = orthonormalise(similarity(found.basis), context);
    context.progress('Finding topics', round + 1, ITERATIONS);
  }
  const weights = found.lengths.map((eigenvalue) => eigenvalue ** -0.25);
  return bothSides((side) => multiply(postings[side], scaleColumns(found.basis, weights), context));
}

function randomBasis(rows: number, columns: number, seed: number): DenseMatrix {
  const random = seededRandom(seed);
  const basis = zeros(rows, columns);
  for (let at = 0; at < basis.values.length; at++) basis.values[at] = random.uniform();
  return basis;
}

/** The left singular vectors of a tall matrix, as columns, with their singular values. */
function orthonormalise(tall: DenseMatrix, context: Context): { basis: DenseMatrix; lengths: Float64Array } {
  if (tall.columns === 0) return { basis: tall, lengths: new Float64Array(0) };
  const { values, vectors } = symmetricEigen(scatter(tall, context), {}, context);
  const least = Math.max(1e-8, RANK_TOLERANCE ** 2 * values[0]);
  const lengths = values.filter((square) => square > least).map(Math.sqrt);
  const turn = scaleRows(
    sliceRows(vectors, 0, lengths.length),
    lengths.map((length) => 1 / length),
  );
  return { basis: multiplyTransposed(tall, turn, context), lengths };
}
