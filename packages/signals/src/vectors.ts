import {
  type Batch,
  bothSides,
  type Context,
  type DenseMatrix,
  defaultContext,
  definePlugin,
  denseSchema,
  type FittedSignal,
  float64Schema,
  IsoglossError,
  parseState,
  type Side,
  type Sides,
  type SparseMatrix,
  seededRandom,
  z,
} from '@isogloss/core';
import {
  addDiagonal,
  cholesky,
  columnMeans,
  gram,
  multiply,
  normalizeRows,
  rowNorms,
  SparseBuilder,
  scaleColumns,
  scatter,
  solveTriangular,
  stackRows,
  subtractOuter,
  symmetricEigen,
  transpose,
  transposeMultiply,
  zeros,
} from '@isogloss/linalg';
import { backgroundOf, sidesSchema } from './terms/weighting.js';

const LEAST_PAIRS = 20;
const SKETCH_COLUMNS = 256;

const stateShape = z.object({
  means: sidesSchema(float64Schema),
  /** vector size × dimensions, into a space that both sides share. */
  maps: sidesSchema(denseSchema).optional(),
});
type Learnt = z.output<typeof stateShape>;

/** `direct` suits one multilingual encoder and needs no pairs; `mapped` suits any two encoders. */
export const vectors = definePlugin('signal', {
  name: 'vectors',
  description: "The user's own document vectors, as they are and mapped into one space",
  options: {
    dimensions: z.int().min(1).max(2048).default(128).describe('The size of the shared space'),
    ridge: z.number().gt(0).default(1).describe('Added to the scatter of the unit vectors before whitening'),
  },
  create: ({ dimensions, ridge }) => ({
    fit(training, context = defaultContext) {
      const background = backgroundOf(training);
      const { source, target } = bothSides((side) => sizeOfVectors(background[side]));
      if (source === undefined && target === undefined) return undefined;
      if (source === undefined || target === undefined) {
        throw new IsoglossError('input', `Only the ${source ? 'source' : 'target'} documents have vectors.`, {
          remedy: 'Give vectors for both sides, or for neither.',
        });
      }
      const sizes = { source, target };
      const means = bothSides((side) =>
        meanOfGiven(stackRows(background[side].map((batch) => unitVectors(batch, side, sizes[side])))),
      );
      if (training.pairs.source.documents.length < LEAST_PAIRS) {
        return source === target ? fitted({ means }) : undefined;
      }
      const views = bothSides((side) => centredVectors(training.pairs[side], side, means[side]));
      return fitted({ means, maps: correlate(views, dimensions, ridge, context) });
    },
    restore: (state) => fitted(parseState(stateShape, state)),
  }),
});

function fitted({ means, maps }: Learnt): FittedSignal {
  const direct = means.source.length === means.target.length;
  return {
    channels: [
      ...(direct ? [{ name: 'direct', pretrained: true }] : []),
      ...(maps ? [{ name: 'mapped' }] : []),
    ],
    embed(batch, side, context) {
      const own = centredVectors(batch, side, means[side]);
      return [...(direct ? [own] : []), ...(maps ? [multiply(own, maps[side], context)] : [])].map(
        normalizeRows,
      );
    },
    sketch: (channels, _side, context) =>
      channels.map((wide) =>
        wide.columns > SKETCH_COLUMNS ? multiply(wide, countSketch(wide.columns), context) : undefined,
      ),
    describe: () => ({ 'source size': means.source.length, 'target size': means.target.length }),
    save: () => ({ means, maps }),
  };
}

/** Ridge CCA. With M = Lx⁻¹XᵀYLy⁻ᵀ ≈ USVᵀ, the maps are Lx⁻ᵀUS and Ly⁻ᵀVS: weak directions count less. */
function correlate(
  views: Sides<DenseMatrix>,
  dimensions: number,
  ridge: number,
  context: Context,
): Sides<DenseMatrix> {
  const factors = bothSides((side) => cholesky(addDiagonal(scatter(views[side], context), ridge), context));
  const half = solveTriangular(
    factors.source,
    transposeMultiply(views.source, views.target, context),
    {},
    context,
  );
  const cross = solveTriangular(factors.target, half, { transpose: true, side: 'right' }, context);
  const count = Math.min(dimensions, cross.rows, cross.columns);
  const { values, vectors: left } = symmetricEigen(gram(cross, context), { count }, context);
  const correlations = values.map((square) => Math.sqrt(Math.max(0, square)));
  const directions = {
    source: scaleColumns(transpose(left), correlations),
    target: transpose(multiply(left, cross, context)),
  };
  return bothSides((side) => solveTriangular(factors[side], directions[side], { transpose: true }, context));
}

/** Deals the columns out with random signs, which keeps dot products on average. */
function countSketch(columns: number): SparseMatrix {
  const random = seededRandom(0);
  const sketch = new SparseBuilder(SKETCH_COLUMNS);
  for (let column = 0; column < columns; column++) {
    sketch.add(column % SKETCH_COLUMNS, random.uniform() < 0.5 ? -1 : 1);
    sketch.endRow();
  }
  return sketch.build();
}

function sizeOfVectors(batches: readonly Batch[]): number | undefined {
  return batches.flatMap(({ documents }) => documents).find(({ vector }) => vector?.length)?.vector?.length;
}

function meanOfGiven(units: DenseMatrix): Float64Array {
  const given = rowNorms(units).filter((norm) => norm > 0).length;
  return columnMeans(units).map((mean) => (mean * units.rows) / Math.max(1, given));
}

/** A vector of zeros stands for none, and stays zero. */
function centredVectors(batch: Batch, side: Side, mean: Float64Array): DenseMatrix {
  const units = unitVectors(batch, side, mean.length);
  return subtractOuter(units, rowNorms(units), mean);
}

function unitVectors({ documents }: Batch, side: Side, size: number): DenseMatrix {
  const matrix = zeros(documents.length, size);
  for (const [row, { id, vector = new Float32Array(0) }] of documents.entries()) {
    const fault = faultOf(vector, size);
    if (fault !== undefined) {
      throw new IsoglossError('input', `The ${side} document "${id}" has ${fault}.`, {
        remedy: `Give each document a vector from the encoder used in training (--${side}-vectors).`,
      });
    }
    matrix.values.set(vector, row * size);
  }
  return normalizeRows(matrix);
}

function faultOf(vector: Float32Array, size: number): string | undefined {
  if (vector.length === 0) return 'no vector';
  if (vector.length !== size) return `a vector of ${vector.length} numbers, not ${size}`;
  return vector.every(Number.isFinite) ? undefined : 'NaN or infinity in its vector';
}
