import {
  type Context,
  type DenseMatrix,
  defaultContext,
  type Projection,
  parseState,
  type Registry,
  type Side,
  type Sides,
  type State,
  stateSchema,
  type View,
  z,
} from '@isogloss/core';
import { normalizeRows, scaleRows } from '@isogloss/linalg';
import { checkFinite } from '../checks.js';
import { presence } from '../projection/items.js';
import { type LinearProjection, restoreLinearProjection } from '../projection/linear.js';
import { type KernelSpace, restoreSpace, savedSpaceSchema } from './kernel-space.js';

export interface KernelProjection extends Projection {
  coordinates(view: View, side: Side, context?: Context): DenseMatrix;
  truncate(dimensions: number): KernelProjection;
}

const savedSchema = z.object({
  linear: stateSchema,
  source: savedSpaceSchema.optional(),
  target: savedSpaceSchema.optional(),
});

/** A linear projection of kernel values, on the sides that have a kernel. */
export function kernelProjection(
  linear: LinearProjection,
  spaces: Partial<Sides<KernelSpace>>,
): KernelProjection {
  function coordinates(view: View, side: Side, context: Context = defaultContext): DenseMatrix {
    const space = spaces[side];
    if (space === undefined) return linear.coordinates(view, side, context);
    checkFinite(view.matrix, `The ${side} view`);
    return scaleRows(
      linear.coordinates({ matrix: space.valuesOf(view, context) }, side, context),
      presence(view.matrix),
    );
  }
  return {
    dimensions: linear.dimensions,
    values: linear.values,
    coordinates,
    embed: (view, side, context) => normalizeRows(coordinates(view, side, context)),
    truncate: (count) => kernelProjection(linear.truncate(count) as LinearProjection, spaces),
    ...(!spaces.source && !spaces.target && { directions: linear.directions, explain: linear.explain }),
    save: () => ({ linear: linear.save(), source: spaces.source?.saved, target: spaces.target?.saved }),
  };
}

export function restoreKernelProjection(state: State, registry: Registry): KernelProjection {
  const { linear, source, target } = parseState(savedSchema, state);
  return kernelProjection(restoreLinearProjection(linear), {
    source: source && restoreSpace(source, registry),
    target: target && restoreSpace(target, registry),
  });
}
