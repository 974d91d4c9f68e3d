import {
  type Context,
  ensureMemory,
  IsoglossError,
  type Masks,
  type Matrix,
  type Problem,
  SIDES,
  type Side,
  type Sides,
} from '@isogloss/core';

export const MASK_SIDES = {
  xx: ['source', 'source'],
  xy: ['source', 'target'],
  yy: ['target', 'target'],
} as const satisfies Record<keyof Masks, readonly [Side, Side]>;

/** Refuses views that no solver can use, before any work is done on them. */
export function checkProblem(problem: Problem): void {
  const [sources, targets] = SIDES.map((side) => problem[side].matrix.rows);
  if (sources !== targets)
    throw new IsoglossError('input', `The source view has ${sources} rows and the target view ${targets}.`, {
      remedy: 'Give both views of every item, in the same order.',
    });
  if (sources < 2)
    throw new IsoglossError('input', `A shared space needs two training pairs or more, not ${sources}.`, {
      remedy: 'Give more pairs.',
    });
  for (const side of SIDES) {
    if (problem[side].matrix.columns === 0)
      throw new IsoglossError('input', `The ${side} view has no features.`);
    checkFinite(problem[side].matrix, `The ${side} view`);
  }
  for (const name of ['xx', 'xy', 'yy'] as const) checkMask(problem, name);
}

function checkMask(problem: Problem, name: keyof Masks): void {
  const mask = problem.masks?.[name];
  if (mask === undefined) return;
  const [rows, columns] = MASK_SIDES[name].map((side) => problem[side].matrix.columns);
  if (mask.kind !== 'sparse' || mask.rows !== rows || mask.columns !== columns)
    throw new IsoglossError(
      'usage',
      `The ${name} mask must be sparse and ${rows} × ${columns}, not ${mask.kind} and ${mask.rows} × ${mask.columns}.`,
    );
  checkFinite(mask, `The ${name} mask`);
}

export function checkFinite(matrix: Matrix, what: string): void {
  const { values } = matrix;
  let at = 0;
  while (at < values.length && Number.isFinite(values[at])) at++;
  if (at === values.length) return;
  const [row, column] =
    matrix.kind === 'dense'
      ? [Math.floor(at / matrix.columns), at % matrix.columns]
      : [matrix.offsets.findIndex((offset) => offset > at) - 1, matrix.indices[at]];
  throw new IsoglossError('input', `${what} holds ${values[at]} in row ${row + 1}, column ${column + 1}.`, {
    remedy: 'Replace it with a finite number.',
  });
}

/** Checks items that are about to be projected. */
export function checkItems(matrix: Matrix, features: number, side: Side): void {
  if (matrix.columns !== features)
    throw new IsoglossError(
      'input',
      `The ${side} view has ${matrix.columns} features, and the projection was fitted on ${features}.`,
    );
  checkFinite(matrix, `The ${side} view`);
}

export function checkTruncation(dimensions: number): void {
  if (!Number.isInteger(dimensions) || dimensions < 1)
    throw new IsoglossError('usage', `A projection cannot have ${dimensions} dimensions.`, {
      remedy: 'Ask for a whole number, 1 or more.',
    });
}

export function hasMasks({ masks = {} }: Problem): boolean {
  return Object.values(masks).some((mask) => mask !== undefined);
}

export function rejectMasks(problem: Problem, solver: string): void {
  if (hasMasks(problem))
    throw new IsoglossError('usage', `The solver "${solver}" cannot use masks.`, {
      remedy: 'Leave out the measure and the selector, or use cca or opca.',
    });
}

export function matricesOf({ source, target }: Problem): Sides<Matrix> {
  return { source: source.matrix, target: target.matrix };
}

/** Refuses work that would hold more 32-bit `floats` at once than there is memory for. */
export function ensureFits(floats: number, otherRemedy: string, context: Context): void {
  const remedy = `Use fewer features (for text, the weighting's maxTerms) or ${otherRemedy}.`;
  ensureMemory(Float32Array.BYTES_PER_ELEMENT * floats, 'Solving for the shared space', remedy, context);
}

export function noComponents(): IsoglossError {
  return new IsoglossError(
    'numeric',
    'The two views have no direction in common: their covariance is zero.',
    {
      remedy: 'Give pairs that differ from each other and, with masks, keep more entries.',
    },
  );
}
