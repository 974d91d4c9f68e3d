import { bothSides, type Context, type DenseMatrix, type Sides, type SparseMatrix } from '@isogloss/core';
import {
  addDiagonal,
  centreGram,
  cholesky,
  invertCholesky,
  multiply,
  multiplyVector,
  normalizeRows,
  SparseBuilder,
  scaleColumns,
  scaleRows,
  transpose,
  transposeMultiplyVector,
  weightedSum,
} from '@isogloss/linalg';
import { candidatesOf } from './candidates.js';
import { CSLS, crowding } from './hubness.js';
import { deviation } from './statistics.js';

// Chosen on dev pools of captions and speeches. A lower temperature makes chance pairs confirm each other.
const ROUNDS = 8;
const STRUCTURE_WEIGHT = 2.2;
const TEMPERATURE = 0.6;
const RIDGE = 8;
const BALANCING_STEPS = 8;

/**
 * Scores by structure: two documents go together if the documents that they resemble, each in its own language, do.
 * This is entropic Gromov–Wasserstein matching (Alvarez-Melis and Jaakkola, 2018), fused with a seed:
 *
 *     P ← Sinkhorn(seed + w · U P Vᵀ)
 *
 * Row i of U regresses source i on the other sources, so no pair supports itself. `seed` is sources × targets, in
 * units of the non-mates' deviation, and `grams` holds each side's similarities among its own documents.
 * Gives w · U P Vᵀ.
 */
export function propagate(seed: DenseMatrix, grams: Sides<DenseMatrix>, context: Context): DenseMatrix {
  const { source, target } = bothSides((side) => regressOnOthers(grams[side], context));
  const targetColumns = transpose(target);
  let scores = seed;
  for (let round = 1; ; round++) {
    const structure = standardised(
      multiply(source, multiply(softMatching(scores), targetColumns, context), context),
      STRUCTURE_WEIGHT,
    );
    context.progress('Self-training', round, ROUNDS);
    if (round === ROUNDS) return structure;
    scores = standardised(weightedSum([1, 1], [seed, structure]), 1);
  }
}

/** Leave-one-out ridge regression: with A = (K + λI)⁻¹, document i's coefficients are −Aᵢⱼ / Aᵢᵢ. Rows have length 1. */
function regressOnOthers(gram: DenseMatrix, context: Context): DenseMatrix {
  const inverse = invertCholesky(cholesky(addDiagonal(centreGram(gram), RIDGE), context), context);
  const values = inverse.values.map((value, at) => (at % (inverse.rows + 1) === 0 ? 0 : -value));
  return normalizeRows({ ...inverse, values });
}

/** Sinkhorn balancing of the candidates, with a slack of 1 for a document to stay unmatched. */
function softMatching(scores: DenseMatrix): SparseMatrix {
  const { lists, source, target } = candidatesOf(scores, CSLS);
  const builder = new SparseBuilder(scores.columns);
  for (const [row, list] of lists.entries()) {
    for (const { document, score } of list) {
      const crowded =
        crowding(source.crowds[row], CSLS, score) + crowding(target.crowds[document], CSLS, score);
      builder.add(document, Math.exp(Math.min(30, (score - CSLS.strength * crowded) / TEMPERATURE)));
    }
    builder.endRow();
  }
  const kernel = builder.build();
  let [rows, columns]: Float64Array[] = [
    new Float64Array(scores.rows),
    new Float64Array(scores.columns).fill(1),
  ];
  for (let step = 0; step < BALANCING_STEPS; step++) {
    rows = multiplyVector(kernel, columns).map((sum) => 1 / (1 + sum));
    columns = transposeMultiplyVector(kernel, rows).map((sum) => 1 / (1 + sum));
  }
  return scaleColumns(scaleRows(kernel, rows), columns);
}

function standardised(scores: DenseMatrix, spread: number): DenseMatrix {
  return weightedSum([spread / (deviation(scores.values) || 1)], [scores]);
}
