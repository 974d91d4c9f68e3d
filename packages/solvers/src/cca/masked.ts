import { bothSides, type Context, type Problem, type Sides } from '@isogloss/core';
import { ensureFits } from '../checks.js';
import { centre } from '../covariance/centred.js';
import { connectedComponents, submatrix } from '../covariance/components.js';
import {
  type Covariances,
  completeMasks,
  covariancesOf,
  describeShift,
  mendingShift,
} from '../covariance/masked.js';
import { type Block, BlockBases } from '../projection/blocks.js';
import type { MaskedSolution } from '../projection/masked.js';
import { regularise, solvePrimal } from './primal.js';
import type { CcaSettings } from './solve.js';

/** Eq. 1 on masked covariances (§3.3). Features that no chain of entries joins are solved apart. */
export function solveMaskedCca(
  problem: Problem,
  { lambda, dimensions }: CcaSettings,
  context: Context,
): MaskedSolution {
  const masks = completeMasks(problem.masks);
  const features = bothSides((side) => problem[side].matrix.columns);
  const components = splitFeatures(masks, features);
  const largest = components.reduce(
    (most, { source, target }) => Math.max(most, source.length, target.length),
    0,
  );
  ensureFits(10 * largest ** 2, 'sparser masks', context);

  const views = bothSides((side) => centre(problem[side].matrix));
  const covariances = covariancesOf(views, masks, context);
  const shifts = { xx: 0, yy: 0 };
  for (const name of ['xx', 'yy'] as const) {
    if (masks[name] !== undefined) shifts[name] = (1 - lambda) * mendingShift(covariances[name], context);
    if (shifts[name] > 0) context.note(describeShift(`C${name}`, shifts[name]));
  }
  const [xx, yy] = [
    regularise(covariances.xx, lambda, shifts.xx),
    regularise(covariances.yy, lambda, shifts.yy),
  ];

  const blocks = components.map((component, index): Block => {
    context.progress('Solving components', index, components.length);
    const part = restrict({ xx, xy: covariances.xy, yy }, component);
    return { features: component, ...solvePrimal(part, dimensions, context) };
  });
  context.progress('Solving components', components.length, components.length);
  return { bases: new BlockBases(blocks, features, dimensions), masks, views, shifts };
}

/** The connected components that hold features of both views; the others have no covariance to explain. */
function splitFeatures({ xx, xy, yy }: Partial<Covariances>, features: Sides<number>): Sides<Int32Array>[] {
  const firstTarget = features.source;
  const links = [
    { matrix: xx },
    { matrix: xy, firstColumn: firstTarget },
    { matrix: yy, firstRow: firstTarget, firstColumn: firstTarget },
  ];
  return connectedComponents(features.source + features.target, links)
    .map((nodes) => ({
      source: nodes.filter((node) => node < firstTarget),
      target: nodes.filter((node) => node >= firstTarget).map((node) => node - firstTarget),
    }))
    .filter(({ source, target }) => source.length > 0 && target.length > 0);
}

function restrict({ xx, xy, yy }: Covariances, { source, target }: Sides<Int32Array>): Covariances {
  return {
    xx: submatrix(xx, source, source),
    xy: submatrix(xy, source, target),
    yy: submatrix(yy, target, target),
  };
}
