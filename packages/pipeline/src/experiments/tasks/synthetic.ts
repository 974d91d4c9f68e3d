import { bothSides, choiceSchema, type DenseMatrix, type Sides, type View, z } from '@isogloss/core';
import { syntheticViews } from '@isogloss/evaluation';
import { identity, multiplyTransposed, sliceRows, toSparse } from '@isogloss/linalg';
import { chooseDimensions } from '../../model/subspace/index.js';
import { defineTask } from '../task.js';
import { measureRanks, type RankedOutput } from './ranks.js';

const settings = {
  solver: choiceSchema.default('cca').describe('The solver, with its options'),
  masked: z.boolean().default(false).describe('synthetic: keeps only the true entries of Cxy'),
  noise: z.number().min(0).default(1).describe('synthetic: η, the deviation of the noise in each feature'),
  latent: z.int().min(1).max(1000).default(50).describe('synthetic: dimensions of the shared space'),
  features: z.int().min(1).max(5000).default(500).describe('synthetic: dimensions of each view'),
  trainingPoints: z.int().min(2).max(50_000).default(2000).describe('synthetic: pairs of points to train on'),
  validationPoints: z
    .int()
    .min(2)
    .max(10_000)
    .default(500)
    .describe('synthetic: pairs of points to choose the dimensions on'),
  testPoints: z.int().min(1).max(10_000).default(1000).describe('synthetic: pairs of points to test on'),
};

/** Retrieval between generated views whose true correspondences are known: §4.2 of Jagarlamudi et al. */
export const syntheticTask = defineTask({
  settings,
  generatesData: true,
  resolve: (given, registry) => ({ ...given, solver: registry.resolve('solver', given.solver) }),
  run(cell): RankedOutput {
    const { registry, context } = cell;
    const { solver, masked, trainingPoints, validationPoints, testPoints, ...shape } = z
      .object(settings)
      .parse(cell.settings);
    const testStart = trainingPoints + validationPoints;
    const views = syntheticViews({ ...shape, pairs: testStart + testPoints, seed: context.seed });
    const points = (from: number, count: number): Sides<View> =>
      bothSides((side) => ({ matrix: sliceRows(views[side], from, from + count) }));
    const masks = masked ? { xy: toSparse(identity(shape.features)) } : undefined;
    const whole = registry.create('solver', solver).fit({ ...points(0, trainingPoints), masks }, context);
    const projection = whole.truncate(
      chooseDimensions(whole, points(trainingPoints, validationPoints), context),
    );
    const test = points(testStart, testPoints);
    const { source, target } = bothSides((side) => projection.embed(test[side], side, context));
    const ranks = ranksOfDiagonal(multiplyTransposed(source, target, context));
    return { ranks, details: { dimensions: projection.dimensions } };
  },
  measure: measureRanks,
});

/** A mate is behind every other that it does not beat. */
function ranksOfDiagonal({ rows, values }: DenseMatrix): Sides<Int32Array> {
  const ranks = bothSides(() => new Int32Array(rows));
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < rows; column++) {
      const score = values[row * rows + column];
      if (!(values[row * rows + row] > score)) ranks.source[row]++;
      if (!(values[column * rows + column] > score)) ranks.target[column]++;
    }
  }
  return ranks;
}
