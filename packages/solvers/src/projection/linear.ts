import {
  bothSides,
  type Context,
  type DenseMatrix,
  defaultContext,
  denseSchema,
  float32Schema,
  float64Schema,
  IsoglossError,
  type Projection,
  parseState,
  SIDES,
  type Side,
  type State,
  type View,
  z,
} from '@isogloss/core';
import { multiply, normalizeRows, rowNorms, sampleProduct, scaleRows, sliceColumns } from '@isogloss/linalg';
import { checkItems, checkTruncation, matricesOf } from '../checks.js';
import { centre, project } from '../covariance/centred.js';
import { featurePairs, presence, termsOf } from './items.js';
import type { Subspace } from './subspace.js';

const mapSchema = z.object({ basis: denseSchema, mean: float32Schema.optional() });
const subspaceSchema = z.object({ source: mapSchema, target: mapSchema, values: float64Schema.optional() });

export type LinearProjection = Projection &
  Required<Pick<Projection, 'coordinates' | 'directions' | 'explain'>>;

/** Scores a pair by the cosine of Aᵀx and Bᵀy (§2). An item that is all zeros gets a zero vector. */
export function linearProjection(subspace: Subspace): LinearProjection {
  const { source, target, values } = subspace;
  const dimensions = source.basis.columns;
  if (target.basis.columns !== dimensions)
    throw new IsoglossError(
      'usage',
      `The source basis has ${dimensions} columns and the target basis ${target.basis.columns}.`,
      { remedy: 'Give each as features × dimensions.' },
    );

  const directions = (side: Side, count: number): DenseMatrix => sliceColumns(subspace[side].basis, 0, count);

  function coordinates({ matrix }: View, side: Side, context: Context = defaultContext): DenseMatrix {
    const { basis, mean } = subspace[side];
    checkItems(matrix, basis.rows, side);
    if (mean === undefined) return multiply(matrix, basis, context);
    return scaleRows(project(centre(matrix, mean), basis, context), presence(matrix));
  }

  const projection: LinearProjection = {
    dimensions,
    values,
    coordinates,
    directions,
    embed: (view, side, context) => normalizeRows(coordinates(view, side, context)),
    truncate(count) {
      checkTruncation(count);
      if (count >= dimensions) return projection;
      const maps = bothSides((side) => ({ basis: directions(side, count), mean: subspace[side].mean }));
      return linearProjection({ ...maps, values: values?.slice(0, count) });
    },
    explain(views, context) {
      const [[x], [y]] = SIDES.map((side) => rowNorms(coordinates(views[side], side, context)));
      const pair = matricesOf(views);
      const form = sampleProduct(source.basis, target.basis, featurePairs(pair), context);
      return termsOf(form, pair, x * y > 0 ? 1 / (x * y) : 0);
    },
    save: () => ({ source, target, values }),
  };
  return projection;
}

export function restoreLinearProjection(state: State): LinearProjection {
  return linearProjection(parseState(subspaceSchema, state));
}
