import {
  bothSides,
  type Context,
  ensureMemory,
  type Sides,
  type SparseMatrix,
  sparseSchema,
  type Task,
  type Tokens,
  z,
} from '@isogloss/core';
import {
  cholesky,
  dense,
  diagonal,
  multiplySparse,
  SparseBuilder,
  solveCholesky,
  stackRows,
  transpose,
} from '@isogloss/linalg';
import { bounded, lowerBound } from '../sequences.js';
import { share } from '../share.js';
import { featureMatrix } from './feature-matrix.js';
import { fitSpectrum, type StringKernel, stringKernelSchema } from './string-kernels.js';

/** A linear map from the n-gram counts of a sentence to those of its translation. */
export type Ridge = {
  readonly kernels: Sides<StringKernel>;
  /** The id that stands before and after each sentence. */
  readonly boundaries: Sides<number>;
  /** source n-grams × target n-grams */
  readonly weights: SparseMatrix;
};

export const ridgeSchema: z.ZodType<Ridge> = z.object({
  kernels: z.object({ source: stringKernelSchema, target: stringKernelSchema }),
  boundaries: z.object({ source: z.int(), target: z.int() }),
  weights: sparseSchema,
});

export interface RidgeSettings {
  readonly order: number;
  readonly lambda: number;
  readonly predictors: number;
}

interface RidgeInput extends RidgeSettings {
  /** XᵀX */
  readonly gram: SparseMatrix;
  /** YᵀX */
  readonly cross: SparseMatrix;
}

/** An entry of a product, held twice over; about half of all meetings are repeats. */
const BYTES_PER_MEETING = 8;
const ROWS_PER_BLOCK = 1000;
/** Smaller weights are most of the entries, and change no translation. */
const NEGLIGIBLE = 2e-3;

/**
 * Ridge regression under the blended spectrum kernel: minimise ‖XW − Y‖² + λ‖W‖². The dual solution
 * needs the inverse of a pairs × pairs matrix. This is the primal one, kept sparse: each target n-gram
 * is regressed on the source n-grams S that alone explain most of it, w = (X_SᵀX_S + λI)⁻¹ X_Sᵀy.
 */
export function fitRidge(pairs: Sides<Tokens>, settings: RidgeSettings, context: Context): Ridge {
  const boundaries = bothSides((side) => pairs[side].terms.length);
  const corpora = bothSides((side) => bounded(pairs[side], boundaries[side]));
  const kernels = bothSides((side) => fitSpectrum(corpora[side], boundaries[side] + 1, settings.order));
  const counts = bothSides((side) => featureMatrix(kernels[side], corpora[side]));
  ensureMemory(
    BYTES_PER_MEETING * meetingsOf(counts),
    'Ridge regression',
    'Use fewer pairs, or the method phrase.',
    context,
  );
  const products = bothSides((side) =>
    share(multiplySparse(transpose(counts[side]), counts.source, context)),
  );
  const blocks = Math.ceil(products.target.rows / ROWS_PER_BLOCK);
  const input = { ...settings, gram: products.source, cross: products.target };
  const onProgress = (done: number): void => context.progress('Ridge regression', done, blocks);
  const rows = context.team.map(ridgeTask, input, blocks, { onProgress });
  return { kernels, boundaries, weights: transpose(stackRows(rows)) };
}

/** How often a source n-gram meets an n-gram of either side. */
function meetingsOf({ source, target }: Sides<SparseMatrix>): number {
  let meetings = 0;
  for (let row = 0; row < source.rows; row++) {
    const [own, other] = [source, target].map(({ offsets }) => offsets[row + 1] - offsets[row]);
    meetings += own * (own + other);
  }
  return meetings;
}

export const ridgeTask: Task<RidgeInput, SparseMatrix> = {
  module: import.meta.url,
  name: 'ridgeTask',
  open({ gram, cross, lambda, predictors }) {
    const squares = diagonal(gram);
    const explained = (at: number): number => cross.values[at] ** 2 / (squares[cross.indices[at]] + lambda);
    return (block) => {
      const builder = new SparseBuilder(gram.columns);
      for (
        let row = block * ROWS_PER_BLOCK;
        row < Math.min(cross.rows, (block + 1) * ROWS_PER_BLOCK);
        row++
      ) {
        const met = Array.from(
          { length: cross.offsets[row + 1] - cross.offsets[row] },
          (_, k) => cross.offsets[row] + k,
        );
        // An n-gram that has met few others is rare, and gives little to estimate from.
        const limit = Math.min(predictors, Math.ceil(3 * Math.sqrt(met.length)));
        const chosen = met
          .sort((a, b) => explained(b) - explained(a))
          .slice(0, limit)
          .sort((a, b) => a - b);
        const columns = chosen.map((at) => cross.indices[at]);
        const weights = solveOn(
          gram,
          columns,
          chosen.map((at) => cross.values[at]),
          lambda,
        );
        for (const [k, weight] of weights.entries())
          if (Math.abs(weight) >= NEGLIGIBLE) builder.add(columns[k], weight);
        builder.endRow();
      }
      return builder.build();
    };
  },
};

/** (G_SS + λI)⁻¹ b, for ascending columns S. */
function solveOn(
  { offsets, indices, values }: SparseMatrix,
  columns: readonly number[],
  b: readonly number[],
  lambda: number,
): Float32Array {
  const size = columns.length;
  if (size === 0) return new Float32Array();
  const system = new Float32Array(size * size);
  for (let i = 0; i < size; i++) {
    const end = offsets[columns[i] + 1];
    // Later columns are longer n-grams or rarer words, whose rows are shorter and quicker to search.
    for (let j = 0, at = offsets[columns[i]]; j <= i; j++) {
      at = lowerBound(indices, at, end, columns[j]);
      const value = at < end && indices[at] === columns[j] ? values[at] : 0;
      system[i * size + j] = system[j * size + i] = i === j ? value + lambda : value;
    }
  }
  return solveCholesky(cholesky(dense(size, size, system)), dense(size, 1, new Float32Array(b))).values;
}
