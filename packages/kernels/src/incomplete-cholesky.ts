import {
  type Context,
  type DenseMatrix,
  type FactorOptions,
  IsoglossError,
  type KernelFactor,
  type Random,
  seededRandom,
  type View,
} from '@isogloss/core';
import {
  add,
  dense,
  multiplyTransposed,
  rowNorms,
  selectColumns,
  selectRows,
  solveTriangular,
  stackColumns,
  transpose,
  zeros,
} from '@isogloss/linalg';
import { selectItems } from './items.js';
import type { KernelFunction } from './kernel-function.js';
import { mapEntries } from './map-entries.js';

const BLOCK_PIVOTS = 128;
/** Single precision leaves about this much in the residual of an item that is fully explained. */
const DEFAULT_TOLERANCE = 1e-5;
/** A pivot below this share of the largest residual would magnify rounding errors, and must wait. */
const LEAST_PIVOT = 0.01;

/**
 * K ≈ RRᵀ, a block of columns at a time, so that the work is in matrix products. Pivots are drawn in
 * proportion to what is left of their diagonal: always taking the largest spends the rank on outliers.
 */
export function incompleteCholesky(
  kernel: KernelFunction,
  view: View,
  { rank, tolerance = DEFAULT_TOLERANCE }: FactorOptions,
  context: Context,
): KernelFactor {
  const residuals = kernel.diagonal(view, context).slice();
  if (!Float32Array.from(residuals).every(Number.isFinite)) {
    throw new IsoglossError('numeric', 'The kernel gave NaN, or a value too large for single precision.', {
      remedy: 'Check the data, and scale it down or lower the degree.',
    });
  }
  const floor = tolerance * largest(residuals);
  const most = Math.min(rank, residuals.length);
  const random = seededRandom(context.seed);
  const panels: DenseMatrix[] = [zeros(residuals.length, 0)];
  const pivots: number[] = [];

  while (pivots.length < most && largest(residuals) > floor) {
    const least = Math.max(floor, LEAST_PIVOT * largest(residuals));
    const drawn = draw(residuals, least, Math.min(BLOCK_PIVOTS, most - pivots.length), random);
    let rows = kernel.gram(selectItems(view, drawn, kernel.reads), view, context);
    for (const panel of panels.slice(1)) {
      rows = add(rows, multiplyTransposed(selectRows(panel, drawn), panel, context), 1, -1);
    }
    // The running residuals drift; these are exact, so an item that falls short is not drawn for ever.
    for (const [at, item] of drawn.entries()) residuals[item] = rows.values[at * rows.columns + item];

    const { order, triangle } = pivotedCholesky(selectColumns(rows, drawn), least);
    if (order.length === 0) continue;
    const panel = transpose(solveTriangular(triangle, selectRows(rows, order), {}, context));
    for (const [item, norm] of rowNorms(panel).entries()) residuals[item] -= norm * norm;
    for (const at of order) residuals[drawn[at]] = 0;
    pivots.push(...order.map((at) => drawn[at]));
    panels.push(panel);
    context.progress('Factoring the kernel', pivots.length, most);
  }

  const features = stackColumns(panels);
  return {
    features,
    pivots: selectItems(view, pivots, kernel.reads),
    triangle: mapEntries(selectRows(features, pivots), (value, row, column) => (column <= row ? value : 0)),
  };
}

function largest(values: Float64Array): number {
  return values.reduce((most, value) => Math.max(most, value), 0);
}

/** Without replacement, in proportion to their weights: the first to arrive in a race of exponential clocks. */
function draw(weights: Float64Array, least: number, count: number, random: Random): number[] {
  const arrivals = weights.map((weight) => -Math.log(1 - random.uniform()) / weight);
  return [...weights.keys()]
    .filter((item) => weights[item] > least)
    .sort((a, b) => arrivals[a] - arrivals[b])
    .slice(0, count);
}

/** The plain algorithm on one small block, largest pivot first. It drops items that the others explain. */
function pivotedCholesky(block: DenseMatrix, least: number): { order: number[]; triangle: DenseMatrix } {
  const size = block.rows;
  const residuals = new Float64Array(size).map((_, i) => block.values[i * size + i]);
  const columns: Float64Array[] = [];
  const order: number[] = [];
  for (let top = largest(residuals); top > least; top = largest(residuals)) {
    const pivot = residuals.indexOf(top);
    const column = Float64Array.from(block.values.subarray(pivot * size, (pivot + 1) * size));
    for (const earlier of columns) for (let i = 0; i < size; i++) column[i] -= earlier[i] * earlier[pivot];
    for (let i = 0; i < size; i++) {
      column[i] /= Math.sqrt(top);
      residuals[i] -= column[i] ** 2;
    }
    residuals[pivot] = 0;
    columns.push(column);
    order.push(pivot);
  }
  const entries = order.flatMap((item, row) => columns.map((column, k) => (k <= row ? column[item] : 0)));
  return { order, triangle: dense(order.length, order.length, entries) };
}
