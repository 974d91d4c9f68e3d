import {
  bothSides,
  type Context,
  type DenseMatrix,
  defaultContext,
  type Projection,
  type Sides,
  type View,
} from '@isogloss/core';
import { multiplyTransposed, rowNorms, sliceColumns, zeros } from '@isogloss/linalg';

/** MRR has one broad peak over the dimensions. Below this share of the best so far, the search is past it. */
const PAST_THE_PEAK = 0.85;

/** The number of dimensions at which the dev pairs have their best MRR, both ways. Of equals, the most. */
export function chooseDimensions(
  projection: Projection,
  dev: Sides<View>,
  context: Context = defaultContext,
): number {
  const ascending = candidatesUpTo(projection.dimensions);
  const running = byCoordinates(projection, dev, context);
  // Without coordinates each candidate costs an embedding. Masked projections peak near the top.
  const candidates = running === undefined ? ascending.toReversed() : ascending;
  const qualityAt: Quality =
    running ?? ((dimensions) => devQuality(projection.truncate(dimensions), dev, context));
  let best = { dimensions: 0, quality: -1 };
  for (const [index, dimensions] of candidates.entries()) {
    context.progress('Choosing the dimensions', index, candidates.length);
    const quality = qualityAt(dimensions);
    if (quality > best.quality || (quality === best.quality && dimensions > best.dimensions))
      best = { dimensions, quality };
    if (running === undefined && quality < PAST_THE_PEAK * best.quality) break;
  }
  context.progress('Choosing the dimensions', candidates.length, candidates.length);
  return best.dimensions || projection.dimensions;
}

/** …, 10, 20, 30, 50, 100, … over the two orders of magnitude below `most`, and `most` itself. */
function candidatesUpTo(most: number): number[] {
  const candidates: number[] = [];
  for (let decade = 1; decade < most; decade *= 10)
    candidates.push(...[1, 2, 3, 5].map((step) => step * decade));
  return [...candidates.filter((count) => count >= most / 100 && count < most), most];
}

type Quality = (dimensions: number) => number;

/** The MRR of the dev pairs, both ways. */
export function devQuality(projection: Projection, dev: Sides<View>, context: Context): number {
  const { source, target } = bothSides((side) => projection.embed(dev[side], side, context));
  const ones = new Float64Array(source.rows).fill(1);
  return meanReciprocalRank(multiplyTransposed(source, target, context), { source: ones, target: ones });
}

/** Each call adds the next columns to the running dot products, so the calls must ascend. */
function byCoordinates(projection: Projection, dev: Sides<View>, context: Context): Quality | undefined {
  const { source, target } = bothSides((side) => projection.coordinates?.(dev[side], side, context));
  if (source === undefined || target === undefined) return undefined;
  const products = zeros(source.rows, target.rows);
  const squares = bothSides(() => new Float64Array(source.rows));
  let done = 0;
  return (dimensions) => {
    const next = bothSides((side) => sliceColumns({ source, target }[side], done, dimensions));
    done = dimensions;
    const { values } = multiplyTransposed(next.source, next.target, context);
    for (let at = 0; at < values.length; at++) products.values[at] += values[at];
    const factors = bothSides((side) => {
      for (const [item, norm] of rowNorms(next[side]).entries()) squares[side][item] += norm ** 2;
      return squares[side].map((square) => (square > 0 ? square ** -0.5 : 0));
    });
    return meanReciprocalRank(products, factors);
  };
}

/** Of the scores `products`, each times its two factors. A mate that ties with others ranks last among them. */
function meanReciprocalRank({ rows, values }: DenseMatrix, { source, target }: Sides<Float64Array>): number {
  const mates = source.map((factor, i) => values[i * rows + i] * factor * target[i]);
  const [forward, backward] = [new Float64Array(rows), new Float64Array(rows)];
  for (let i = 0; i < rows; i++)
    for (let j = 0; j < rows; j++) {
      const score = values[i * rows + j] * source[i] * target[j];
      if (score >= mates[i]) forward[i]++;
      if (score >= mates[j]) backward[j]++;
    }
  return forward.reduce((sum, rank, i) => sum + 1 / rank + 1 / backward[i], 0) / Math.max(1, 2 * rows);
}
