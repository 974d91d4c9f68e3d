import { bothSides, type Context, defaultContext, type Matrix, type Sides } from '@isogloss/core';
import { ensureFits } from '../checks.js';
import { centre } from '../covariance/centred.js';
import { covariancesOf } from '../covariance/masked.js';
import type { Form } from '../options.js';
import { type Subspace, toSubspace } from '../projection/subspace.js';
import { solveDual } from './dual.js';
import { regularise, solvePrimal } from './primal.js';

export interface CcaSettings {
  readonly lambda: number;
  readonly dimensions: number;
  readonly form?: Form;
}

/** Eq. 1 with full covariances. Each direction has aᵀ((1 − λ)Cxx + λI)a = 1. */
export function solveCca(
  matrices: Sides<Matrix>,
  { lambda, dimensions, form = 'auto' }: CcaSettings,
  context: Context = defaultContext,
): Required<Subspace> {
  const { source, target } = matrices;
  const [pairs, features] = [source.rows, Math.max(source.columns, target.columns)];
  const isDual = form === 'auto' ? pairs < features : form === 'dual';
  const size = isDual ? pairs : features;
  const bases = (source.columns + target.columns) * Math.min(dimensions, size);
  ensureFits(10 * size ** 2 + 2 * bases, 'fewer dimensions', context);

  const views = bothSides((side) => centre(matrices[side]));
  if (isDual) return toSubspace(solveDual(views, lambda, dimensions, context), views);
  const { xx, xy, yy } = covariancesOf(views, {}, context);
  const regularised = { xx: regularise(xx, lambda), xy, yy: regularise(yy, lambda) };
  return toSubspace(solvePrimal(regularised, dimensions, context), views);
}
