import {
  type AnyPlugin,
  type Configured,
  type Context,
  IsoglossError,
  instantiate,
  isIsoglossError,
  messageOf,
  type Problem,
  type Projection,
  type Registry,
  SIDES,
  type Side,
  type Sides,
  type View,
} from '@isogloss/core';
import { chooseDimensions } from './choose-dimensions.js';
import { isBuiltIn, staged } from './staged.js';

export interface Solving {
  readonly solver: Configured<AnyPlugin<'solver'>>;
  readonly dimensions: 'auto' | number;
  readonly problem: Problem;
  readonly dev: Sides<View>;
}

/** The solver's projection, cut to the dimensions that were asked for or that suit the dev pairs. */
export function solve(solving: Solving, registry: Registry, context: Context): Projection {
  const { solver, dimensions, problem, dev } = solving;
  const data = { dimensions, problem, dev, seed: context.seed };
  const state = staged({ name: 'subspace-projection', plugins: [solver], data }, registry, context, () => {
    const projection =
      dimensions === 'auto'
        ? tuned(solving, registry, context)
        : fixed(solving, dimensions, registry, context);
    return (projection.assess?.(dev, context) ?? projection).save();
  });
  return instantiate(solver, registry).restore(state);
}

function tuned(solving: Solving, registry: Registry, context: Context): Projection {
  const projection = fit(solving, undefined, registry, context);
  return projection.truncate(chooseDimensions(projection, solving.dev, context));
}

function fixed(solving: Solving, dimensions: number, registry: Registry, context: Context): Projection {
  const projection = fit(solving, dimensions, registry, context);
  if (projection.dimensions < dimensions)
    context.note(`The option "dimensions" is ${dimensions}, and the data allows ${projection.dimensions}.`);
  return projection.truncate(Math.min(dimensions, projection.dimensions));
}

/** Tells the solver how many dimensions are wanted, if it has that option, and checks what it returns. */
function fit(
  { solver: { plugin, options }, problem, dev }: Solving,
  dimensions: number | undefined,
  registry: Registry,
  context: Context,
): Projection {
  const isTold = dimensions !== undefined && 'dimensions' in plugin.options.shape;
  const solver = instantiate({ plugin, options: isTold ? { ...options, dimensions } : options }, registry);
  try {
    const projection = solver.fit(problem, context);
    const isSound = (side: Side): boolean =>
      projection.embed(dev[side], side, context).values.every(Number.isFinite);
    if (!isBuiltIn(plugin) && !SIDES.every(isSound)) throw new Error('its vectors hold NaN or Infinity');
    return projection;
  } catch (cause) {
    if (isIsoglossError(cause)) throw cause;
    throw new IsoglossError('plugin', `The solver "${plugin.name}" failed: ${messageOf(cause)}`, { cause });
  }
}
