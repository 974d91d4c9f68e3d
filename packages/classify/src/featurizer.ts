import {
  bothSides,
  type Choice,
  type Context,
  choiceSchema,
  denseSchema,
  ensureMemory,
  IsoglossError,
  type Matrix,
  type Projection,
  type Registry,
  type Side,
  type Sides,
  stateSchema,
  type View,
  viewSchema,
  z,
} from '@isogloss/core';
import { rowNorms, scale, scaleRows, solveTriangular, zeros } from '@isogloss/linalg';
import type { Features } from './features.js';

/** One term of the sum of kernels that the machines work in. */
export interface Block {
  /** A view's own features, or its coordinates in the space that the solver finds. */
  readonly on: 'view' | 'coordinates';
  /** Left out, it is linear and exact. Any other goes through its incomplete Cholesky factor. */
  readonly kernel?: Choice;
  readonly share: number;
}

export interface Representation {
  readonly blocks: readonly Block[];
  readonly solver?: Choice;
  /** Of each kernel's factor. Left out, it is full. */
  readonly rank?: number;
}

const pluginSchema = z.object({ choice: choiceSchema, state: stateSchema });
const blockSchema = z.object({
  on: z.enum(['view', 'coordinates']),
  share: z.number(),
  kernel: pluginSchema.extend({ pivots: viewSchema, triangle: denseSchema }).optional(),
});
const sideSchema = z.object({ columns: z.int(), blocks: z.array(blockSchema) });

export const featurizerSchema = z.object({
  solver: pluginSchema.optional(),
  source: sideSchema,
  target: sideSchema,
});
export type SavedFeaturizer = z.output<typeof featurizerSchema>;
type SavedBlock = z.output<typeof blockSchema>;

/** Turns items of either view into the explicit features that the machines are linear in. */
export type Featurizer = (view: View, side: Side, context: Context) => Features;

/** Uses no labels, so unlabelled pairs shape the features as much as any. */
export function fitFeaturizer(
  { blocks, solver, rank = Infinity }: Representation,
  views: Sides<View>,
  registry: Registry,
  context: Context,
): SavedFeaturizer {
  const projection = solver === undefined ? undefined : registry.create('solver', solver).fit(views, context);
  const fitBlock = ({ on, share, kernel }: Block, side: Side): SavedBlock => {
    if (kernel === undefined) return { on, share };
    const input = inputOf(on, views[side], side, projection, context);
    const { rows } = input.matrix;
    ensureMemory(
      24 * rows * Math.min(rows, rank),
      'The kernel features',
      "Lower the classifier's rank.",
      context,
    );
    const fitted = registry.create('kernel', kernel).fit(input, context);
    const { pivots, triangle } = fitted.factor(input, { rank }, context);
    return {
      on,
      share,
      kernel: { choice: registry.resolve('kernel', kernel), state: fitted.save(), pivots, triangle },
    };
  };
  return {
    solver: projection && { choice: registry.resolve('solver', solver as Choice), state: projection.save() },
    ...bothSides((side) => ({
      columns: views[side].matrix.columns,
      blocks: blocks.map((block) => fitBlock(block, side)),
    })),
  };
}

export function openFeaturizer(saved: SavedFeaturizer, registry: Registry): Featurizer {
  const projection =
    saved.solver && registry.create('solver', saved.solver.choice).restore(saved.solver.state);
  const featurizers = bothSides((side) =>
    saved[side].blocks.map((block) => blockFeaturizer(block, registry)),
  );
  return (view, side, context) => {
    const { columns, blocks } = saved[side];
    checkView(view.matrix, columns, side);
    const present = Uint8Array.from(rowNorms(view.matrix), (norm) =>
      Number(norm > 0 || view.matrix.kind === 'dense'),
    );
    const parts = blocks.map(({ on }, at) =>
      featurizers[side][at](inputOf(on, view, side, projection, context), context),
    );
    return { parts: parts.map((part) => scaleRows(part, present)), present };
  };
}

function blockFeaturizer(
  { share, kernel }: SavedBlock,
  registry: Registry,
): (input: View, context: Context) => Matrix {
  if (kernel === undefined) return ({ matrix }) => scale(matrix, Math.sqrt(share));
  const { choice, state, pivots, triangle } = kernel;
  const fitted = registry.create('kernel', choice).restore(state);
  return (input, context) => {
    if (input.matrix.rows * triangle.rows === 0) return zeros(input.matrix.rows, triangle.rows);
    const values = scale(fitted.gram(input, pivots, context), Math.sqrt(share));
    return solveTriangular(triangle, values, { side: 'right', transpose: true }, context);
  };
}

function inputOf(
  on: Block['on'],
  view: View,
  side: Side,
  projection: Projection | undefined,
  context: Context,
): View {
  return on === 'view' || projection === undefined ? view : { matrix: projection.embed(view, side, context) };
}

function checkView(matrix: Matrix, columns: number, side: Side): void {
  if (matrix.columns !== columns) {
    throw new IsoglossError(
      'input',
      `The ${side} view has ${matrix.columns} features, and training had ${columns}.`,
    );
  }
  const row = rowNorms(matrix).findIndex((norm) => !Number.isFinite(norm));
  if (row >= 0) {
    throw new IsoglossError('input', `The ${side} view holds NaN or Infinity in row ${row + 1}.`, {
      remedy: 'Replace it with a finite number.',
    });
  }
}
