import {
  bothSides,
  type Context,
  type DenseMatrix,
  SIDES,
  type Sides,
  type SparseMatrix,
  seededRandom,
} from '@isogloss/core';
import {
  add,
  EmbeddingTable,
  multiply,
  multiplyTransposed,
  normalizeRows,
  rowDots,
  rowNorms,
  scale,
  scaleRows,
  selectRows,
  sliceRows,
  transposeMultiply,
} from '@isogloss/linalg';
import { centre } from './centre.js';

const BATCH_PAIRS = 500;
/** What a cosine is multiplied by before the softmax. */
const SHARPNESS = 10;
const LEARNING_RATE = 0.2;

/**
 * Moves each term's vector so that a document's cosine with its mate stands out from its cosines with
 * the rest of a batch: the softmax loss both ways (InfoNCE), by AdaGrad with one step size for each term.
 */
export function contrast(
  features: Sides<SparseMatrix>,
  start: Sides<DenseMatrix>,
  epochs: number,
  context: Context,
): Sides<DenseMatrix> {
  const tables = bothSides((side) => {
    const scaled = scale(start[side], 1 / meanLength(features[side], start[side], context));
    return new EmbeddingTable(scaled, BATCH_PAIRS, context);
  });
  const histories = bothSides((side) => new Float64Array(start[side].rows));
  const batches = shuffledBatches(features.source.rows, epochs, context.seed);
  for (const [step, pairs] of batches.entries()) {
    const batch = bothSides((side) => selectRows(features[side], pairs));
    const points = bothSides((side) => centre(tables[side].multiply(batch[side])));
    const gradients = lossGradients(points, context);
    for (const side of SIDES)
      tables[side].descend(batch[side], centre(gradients[side]), (squares) =>
        ratesAfter(squares, histories[side]),
      );
    context.progress('Tuning topics', step + 1, batches.length);
  }
  return bothSides((side) => tables[side].toDense());
}

/** The loss's gradient at each document's point, up to the factor SHARPNESS. */
export function lossGradients(points: Sides<DenseMatrix>, context: Context): Sides<DenseMatrix> {
  const directions = bothSides((side) => normalizeRows(points[side]));
  const errors = softmaxErrors(multiplyTransposed(directions.source, directions.target, context));
  const pulls = {
    source: multiply(errors, directions.target, context),
    target: transposeMultiply(errors, directions.source, context),
  };
  const rows = Int32Array.from({ length: errors.rows }, (_, row) => row);
  // Through p / ‖p‖: only the part of a pull that turns the point counts.
  return bothSides((side) => {
    const along = scaleRows(directions[side], rowDots(pulls[side], directions[side], rows, rows, context));
    const inverseLengths = rowNorms(points[side]).map((length) => (length > 0 ? 1 / length : 0));
    return scaleRows(add(pulls[side], along, 1, -1), inverseLengths);
  });
}

/** Turns cosines into (softmax of each row) + (softmax of each column) − 2I, in place. */
function softmaxErrors(cosines: DenseMatrix): DenseMatrix {
  const { rows: size, values } = cosines;
  const [rowSums, columnSums] = [new Float64Array(size), new Float64Array(size)];
  for (let i = 0, at = 0; i < size; i++) {
    for (let j = 0; j < size; j++, at++) {
      values[at] = Math.exp(SHARPNESS * values[at]);
      rowSums[i] += values[at];
      columnSums[j] += values[at];
    }
  }
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) values[i * size + j] *= 1 / rowSums[i] + 1 / columnSums[j];
    values[i * size + i] -= 2;
  }
  return cosines;
}

/** The mean history damps the steps of rare terms, which would otherwise learn their few pairs by heart. */
function ratesAfter(squares: Float64Array, history: Float64Array): Float64Array {
  let total = 0;
  for (let term = 0; term < history.length; term++) {
    history[term] += squares[term];
    total += history[term];
  }
  const damping = total / history.length + 1e-9;
  const rates = new Float64Array(history.length);
  for (let term = 0; term < rates.length; term++)
    rates[term] = LEARNING_RATE / Math.sqrt(history[term] + damping);
  return rates;
}

function meanLength(features: SparseMatrix, table: DenseMatrix, context: Context): number {
  const lengths = rowNorms(centre(multiply(sliceRows(features, 0, BATCH_PAIRS), table, context)));
  return lengths.reduce((sum, length) => sum + length, 0) / lengths.length || 1;
}

function shuffledBatches(pairs: number, epochs: number, seed: number): Int32Array[] {
  const random = seededRandom(seed);
  const count = Math.ceil(pairs / BATCH_PAIRS);
  const start = (batch: number): number => Math.floor((batch * pairs) / count);
  return Array.from({ length: epochs }, () => random.permutation(pairs)).flatMap((order) =>
    Array.from({ length: count }, (_, batch) => order.subarray(start(batch), start(batch + 1))),
  );
}
