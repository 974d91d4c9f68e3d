import {
  bothSides,
  type Context,
  type DenseMatrix,
  defaultContext,
  definePlugin,
  type FittedSignal,
  float64Schema,
  parseState,
  type Sides,
  type SparseMatrix,
  stateSchema,
  type Vectorizer,
  z,
} from '@isogloss/core';
import {
  columnMeans,
  multiplyQuantised,
  normalizeRows,
  type QuantisedMatrix,
  quantise,
  quantisedSchema,
  subtractOuter,
  transposeMultiplyVector,
} from '@isogloss/linalg';
import { featuresOf, isEmptyRow } from '../terms/features.js';
import {
  createWeighting,
  maxTermsOption,
  sidesSchema,
  unitsOption,
  weightingOption,
} from '../terms/weighting.js';
import { CHANNELS, learnTables, type Table } from './tables.js';

const LEAST_PAIRS = 8;

/** A vector for each term of one language, and the mean of the training documents' sums of them. */
const spaceSchema = z
  .object({ table: quantisedSchema, mean: float64Schema })
  .refine(({ table, mean }) => mean.length === table.columns);
type Space = z.output<typeof spaceSchema>;

export const latent = definePlugin('signal', {
  name: 'latent',
  description: 'Topics that both languages share, tuned to tell mates from other documents',
  options: {
    weighting: weightingOption,
    units: unitsOption('word', 'gram'),
    maxTerms: maxTermsOption(40_000),
    dimensions: z.int().min(1).max(2048).default(128).describe('How many topics to find'),
    epochs: z.int().min(0).max(100).default(2).describe('How many times tuning goes through the pairs'),
  },
  create({ weighting, units, maxTerms, dimensions, epochs }, registry) {
    const weightings = units.map((unit) =>
      createWeighting(registry, weighting, { unit, maxTerms, minDocuments: 2 }),
    );
    const stateShape = z.object({
      vocabularies: sidesSchema(z.array(stateSchema).length(units.length)),
      spaces: z.array(sidesSchema(spaceSchema)).length(CHANNELS.length),
    });
    return {
      fit({ pairs }, context = defaultContext) {
        if (pairs.source.documents.length < LEAST_PAIRS) return undefined;
        const vectorizers = bothSides((side) => weightings.map((each) => each.fit([pairs[side]], context)));
        const features = bothSides((side) => featuresOf(pairs[side], vectorizers[side], context));
        const tables = learnTables(features, dimensions, epochs, context);
        if (tables === undefined) return undefined;
        const bySide = bothSides((side) =>
          spacesOf(
            CHANNELS.map((name) => tables[name][side]),
            features[side],
          ),
        );
        const spaces = CHANNELS.map((_, c) => bothSides((side) => bySide[side][c]));
        return fitted(vectorizers, spaces);
      },
      restore(state) {
        const { vocabularies, spaces } = parseState(stateShape, state);
        const vectorizers = bothSides((side) =>
          weightings.map((each, at) => each.restore(vocabularies[side][at])),
        );
        return fitted(vectorizers, spaces);
      },
    };
  },
});

/** Emphasis changes only a row's step, so tables with the same vectors share their levels, also in a file. */
function spacesOf(tables: readonly Table[], features: SparseMatrix): Space[] {
  const means = columnMeans(features);
  const distinct = new Set(tables.map(({ vectors }) => vectors));
  const quantised = new Map(Array.from(distinct, (vectors) => [vectors, quantise(vectors)]));
  return tables.map(({ vectors, emphasis }) => {
    const { columns, steps, levels } = quantised.get(vectors) as QuantisedMatrix;
    return {
      table: { columns, steps: steps.map((step, term) => step * emphasis[term]), levels },
      mean: transposeMultiplyVector(
        vectors,
        means.map((mean, term) => mean * emphasis[term]),
      ),
    };
  });
}

function fitted(vectorizers: Sides<readonly Vectorizer[]>, spaces: readonly Sides<Space>[]): FittedSignal {
  return {
    channels: CHANNELS.map((name) => ({ name, evidence: 'circumstantial' })),
    embed(batch, side, context = defaultContext) {
      const features = featuresOf(batch, vectorizers[side], context);
      return spaces.map((space) => project(features, space[side], context));
    },
    describe: () => ({
      dimensions: spaces[0].source.table.columns,
      'source terms': spaces[0].source.table.steps.length,
      'target terms': spaces[0].target.table.steps.length,
    }),
    save: () => ({ vocabularies: bothSides((side) => vectorizers[side].map((each) => each.save())), spaces }),
  };
}

function project(features: SparseMatrix, { table, mean }: Space, context: Context): DenseMatrix {
  const known = Float64Array.from({ length: features.rows }, (_, row) => Number(!isEmptyRow(features, row)));
  return normalizeRows(subtractOuter(multiplyQuantised(features, table, context), known, mean));
}
