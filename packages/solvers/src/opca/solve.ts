import { bothSides, type Context, type Problem, type Sides, type SparseMatrix } from '@isogloss/core';
import { addDiagonal, selectRows, transpose } from '@isogloss/linalg';
import { ensureFits } from '../checks.js';
import { centre } from '../covariance/centred.js';
import { connectedComponents, submatrix } from '../covariance/components.js';
import { completeMasks, covariancesOf, describeShift, mendingShift } from '../covariance/masked.js';
import type { Spectrum } from '../covariance/spectrum.js';
import type { Form } from '../options.js';
import { type Block, BlockBases } from '../projection/blocks.js';
import type { MaskedSolution } from '../projection/masked.js';
import { type Subspace, toSubspace } from '../projection/subspace.js';
import { solveDual } from './dual.js';
import { signalAndNoise, solvePrimal } from './primal.js';
import { placeFeatures, type Vocabulary } from './vocabulary.js';

export interface OpcaSettings {
  readonly gamma: number;
  readonly vocabulary: Vocabulary;
  readonly dimensions: number;
  readonly form: Form;
}

/** How many matrices of the eigenproblem's size are held at once. */
const COPIES = 8;

export function solveOpca(problem: Problem, settings: OpcaSettings, context: Context): Subspace {
  const { gamma, vocabulary, dimensions, form } = settings;
  const placements = placeFeatures(problem, vocabulary);
  const [pairs, features] = [problem.source.matrix.rows, placements.source.columns];
  const isDual = form === 'auto' ? 2 * pairs < features : form === 'dual';
  const size = isDual ? 2 * pairs : features;
  ensureFits(COPIES * size ** 2 + 4 * features * Math.min(dimensions, size), 'fewer dimensions', context);

  const views = bothSides((side) => centre(problem[side].matrix));
  const byFeatures = (): Spectrum => {
    const { signal, noise } = signalAndNoise(covariancesOf(views, {}, context), placements, pairs, context);
    return solvePrimal(signal, addDiagonal(noise, gamma), dimensions, context);
  };
  const { values, vectors } = isDual
    ? solveDual(views, placements, gamma, dimensions, context)
    : byFeatures();
  return toSubspace({ values, ...bothSides((side) => selectRows(vectors, placements[side].indices)) }, views);
}

/** S and N from masked covariances. N is mended as a whole, and each connected component solved apart. */
export function solveMaskedOpca(problem: Problem, settings: OpcaSettings, context: Context): MaskedSolution {
  const { gamma, vocabulary, dimensions } = settings;
  const placements = placeFeatures(problem, vocabulary);
  const masks = completeMasks(problem.masks);
  const ensureRoom = (size: number): void => ensureFits(COPIES * size ** 2, 'sparser masks', context);
  if (!(masks.xx && masks.xy && masks.yy)) ensureRoom(placements.source.columns);

  const views = bothSides((side) => centre(problem[side].matrix));
  const pairs = problem.source.matrix.rows;
  const { signal, noise } = signalAndNoise(covariancesOf(views, masks, context), placements, pairs, context);
  const components = connectedComponents(noise.rows, [{ matrix: noise }]);
  ensureRoom(components.reduce((most, { length }) => Math.max(most, length), 0));
  const shift = mendingShift(noise, context);
  if (shift > 0) context.note(describeShift('the noise covariance', shift));
  const mended = addDiagonal(noise, gamma + shift);

  const owners = bothSides((side) => transpose(placements[side]));
  const blocks = components.flatMap((places, index): Block[] => {
    context.progress('Solving components', index, components.length);
    const members = bothSides((side) => membersOf(places, owners[side]));
    if (members.source.rows.length === 0 || members.target.rows.length === 0) return [];
    const [s, n] = [submatrix(signal, places, places), submatrix(mended, places, places)];
    const { values, vectors } = solvePrimal(s, n, dimensions, context);
    const features = bothSides((side) => members[side].features);
    return [{ features, values, ...bothSides((side) => selectRows(vectors, members[side].rows)) }];
  });
  context.progress('Solving components', components.length, components.length);
  const features: Sides<number> = bothSides((side) => placements[side].rows);
  return { bases: new BlockBases(blocks, features, dimensions), masks, views, shifts: { noise: shift } };
}

/** One side's features among some places of the joint vocabulary, and which of those places they have. */
function membersOf(places: Int32Array, owners: SparseMatrix): { features: Int32Array; rows: Int32Array } {
  const { offsets, indices } = owners;
  const rows = places.map((_, row) => row).filter((row) => offsets[places[row] + 1] > offsets[places[row]]);
  return { features: rows.map((row) => indices[offsets[places[row]]]), rows };
}
