import { type DenseMatrix, IsoglossError, type Matcher } from '@isogloss/core';
import { fromRows, SparseBuilder } from '@isogloss/linalg';
import { type AssignedPair, assign } from './assign.js';
import { UNCALIBRATED } from './calibration.js';
import { candidatesOf } from './candidates.js';
import { NO_HUBNESS } from './hubness.js';

export interface PairUpOptions {
  /** Whether every row, or every column if there are fewer, has a mate. */
  readonly allPaired?: boolean;
  /** The least probability of a pair. The default is 0.5, or 0 with `allPaired`. */
  readonly threshold?: number;
  /** Such as `flow` from `@isogloss/selection`. The default takes the likeliest pair first, which differs only below 0.5. */
  readonly matcher?: Matcher;
}

/**
 * One-to-one pairs from sources × targets scores of any scale, where higher means more alike. The likeliest come
 * first. Probabilities are inferred from how far a score stands out, so they are rough with under a dozen rows.
 */
export function pairUp(
  scores: DenseMatrix | readonly (readonly number[])[],
  options: PairUpOptions = {},
): AssignedPair[] {
  const { allPaired = false, threshold = allPaired ? 0 : 0.5, matcher = greedy } = options;
  const matrix = 'rows' in scores ? scores : fromRows(scores);
  if (!matrix.values.every(Number.isFinite))
    throw new IsoglossError('numeric', 'The scores hold NaN or Infinity.');
  if (matrix.values.length === 0) return [];
  const candidates = candidatesOf(standardized(matrix), NO_HUBNESS);
  const { links } = assign(candidates, {
    hubness: NO_HUBNESS,
    calibration: UNCALIBRATED,
    matcher,
    allPaired,
  });
  return links.filter(({ probability }) => probability >= threshold);
}

/** In units of the deviation of the scores that cannot be mates: all but the highest, one for each possible pair. */
function standardized(matrix: DenseMatrix): DenseMatrix {
  const sorted = matrix.values.toSorted();
  const others = sorted.subarray(0, Math.max(1, sorted.length - Math.min(matrix.rows, matrix.columns)));
  const mean = others.reduce((sum, score) => sum + score, 0) / others.length;
  const deviation = Math.sqrt(others.reduce((sum, score) => sum + (score - mean) ** 2, 0) / others.length);
  // Where those are all equal, any higher score stands far out.
  const unit = deviation || (sorted[sorted.length - 1] - mean) / 100 || 1;
  return { ...matrix, values: matrix.values.map((score) => (score - mean) / unit) };
}

/** For k = 1 alone. */
const greedy: Matcher = {
  match({ rows, columns, offsets, indices, values }) {
    const entries = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: offsets[row + 1] - offsets[row] }, (_, step) => ({
        row,
        at: offsets[row] + step,
      })),
    ).flat();
    const [chosen, taken] = [new Map<number, number>(), new Set<number>()];
    for (const { row, at } of entries.sort((a, b) => values[b.at] - values[a.at])) {
      if (chosen.has(row) || taken.has(indices[at])) continue;
      chosen.set(row, at);
      taken.add(indices[at]);
    }
    const builder = new SparseBuilder(columns);
    for (let row = 0; row < rows; row++) {
      const at = chosen.get(row);
      if (at !== undefined) builder.add(indices[at], values[at]);
      builder.endRow();
    }
    return builder.build();
  },
};
