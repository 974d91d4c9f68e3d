import {
  bothSides,
  defaultContext,
  IsoglossError,
  type Masks,
  type Projection,
  parseState,
  SIDES,
  type Sides,
  type State,
} from '@isogloss/core';
import { sampleProduct, sliceColumns } from '@isogloss/linalg';
import { checkItems, checkTruncation, matricesOf } from '../checks.js';
import type { BlockBases } from './blocks.js';
import { featurePairs, termsOf } from './items.js';
import { restoreLinearProjection } from './linear.js';
import { inverseNorms, type MaskedForms, maskedFormsSchema, maskedVectors } from './masked-score.js';

/** The columns of A and B that are kept for people to read, where the score itself needs none. */
const READABLE_DIRECTIONS = 50;

export interface MaskedSolution {
  readonly bases: BlockBases;
  readonly masks: Masks;
  readonly views: Sides<{ readonly mean: Float32Array }>;
  readonly shifts: MaskedForms['shifts'];
}

/** Scores a pair by §3.3. It saves the masked entries of ABᵀ, AAᵀ and BBᵀ, far fewer than those of A and B. */
export function maskedProjection(
  solution: MaskedSolution,
  dimensions: number = solution.bases.values.length,
): Projection {
  let forms: MaskedForms | undefined;
  return projectionOver(
    solution.bases.values.slice(0, dimensions),
    () => {
      forms ??= formsOf(solution, dimensions);
      return forms;
    },
    (fewer) => maskedProjection(solution, fewer),
  );
}

/** Restores what a solver that may have had masks saved. */
export function restoreProjection(state: State): Projection {
  if (state.shifts === undefined) return restoreLinearProjection(state);
  const forms = parseState(maskedFormsSchema, state);
  const refuse = (): never => {
    throw new IsoglossError('usage', 'A masked projection cannot be truncated once it has been saved.', {
      remedy: 'Fit it again with fewer dimensions.',
    });
  };
  return projectionOver(forms.values, () => forms, refuse);
}

function formsOf({ bases, masks, views, shifts }: MaskedSolution, dimensions: number): MaskedForms {
  const monolingual = { source: masks.xx, target: masks.yy };
  const sides = bothSides((side) => {
    const mask = monolingual[side];
    const isScored = mask === undefined || masks.xy === undefined;
    return {
      mean: views[side].mean,
      basis: bases.basis(side, isScored ? dimensions : Math.min(dimensions, READABLE_DIRECTIONS)),
      norm: mask && bases.maskedProduct(side, side, mask, dimensions),
    };
  });
  const cross = masks.xy && bases.maskedProduct('source', 'target', masks.xy, dimensions);
  return { ...sides, cross, values: bases.values.slice(0, dimensions), shifts };
}

function projectionOver(
  values: Float64Array,
  forms: () => MaskedForms,
  truncate: (dimensions: number) => Projection,
): Projection {
  const projection: Projection = {
    dimensions: values.length,
    values,
    embed({ matrix }, side, context = defaultContext) {
      checkItems(matrix, forms()[side].mean.length, side);
      return maskedVectors(forms(), matrix, side, context);
    },
    truncate(dimensions) {
      checkTruncation(dimensions);
      return dimensions >= values.length ? projection : truncate(dimensions);
    },
    directions: (side, count) => sliceColumns(forms()[side].basis, 0, count),
    explain(views, context = defaultContext) {
      const { source, target, cross } = forms();
      const pair = matricesOf(views);
      const [[x], [y]] = SIDES.map((side) => inverseNorms(forms(), pair[side], side, context));
      return termsOf(
        cross ?? sampleProduct(source.basis, target.basis, featurePairs(pair), context),
        pair,
        x * y,
      );
    },
    describe: () =>
      Object.fromEntries(
        Object.entries(forms().shifts).map(([name, shift]) => [
          `${name} shift`,
          Number(shift.toPrecision(3)),
        ]),
      ),
    save: forms,
  };
  return projection;
}
