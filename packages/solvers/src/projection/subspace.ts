import { bothSides, type DenseMatrix, type Sides } from '@isogloss/core';
import { scaleColumns } from '@isogloss/linalg';
import { noComponents } from '../checks.js';

/** Maps an item x to (x − mean)ᵀ · basis. */
export type LinearMap = {
  /** features × dimensions, the strongest component first. */
  readonly basis: DenseMatrix;
  readonly mean?: Float32Array;
};

/** The paper's A and B, with the strength of each component. */
export type Subspace = Sides<LinearMap> & { readonly values?: Float64Array };

/** What an eigenproblem gives: for each value, a column of either side's matrix. */
export type Directions = Sides<DenseMatrix> & { readonly values: Float64Array };

export function toSubspace(
  directions: Directions,
  views?: Sides<{ readonly mean: Float32Array }>,
): Required<Subspace> {
  if (directions.values.length === 0) throw noComponents();
  const signed = fixSigns(directions);
  return {
    values: signed.values,
    ...bothSides((side) => ({ basis: signed[side], mean: views?.[side].mean })),
  };
}

/** Makes the largest source weight of each component positive. Both sides turn together. */
export function fixSigns(directions: Directions): Directions {
  const { rows, columns, values } = directions.source;
  const largest = new Float32Array(columns);
  for (let i = 0; i < rows; i++)
    for (let j = 0, at = i * columns; j < columns; j++, at++)
      if (Math.abs(values[at]) > Math.abs(largest[j])) largest[j] = values[at];
  const signs = largest.map((weight) => (weight < 0 ? -1 : 1));
  return { values: directions.values, ...bothSides((side) => scaleColumns(directions[side], signs)) };
}
