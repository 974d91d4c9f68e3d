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

/** The number of dimensions at which the dev pairs have their best MRR, both ways. Of equals, the most. */
export function chooseDimensions(
  projection: Projection,
  dev: Sides<View>,
  context: Context = defaultContext,
): number {
  const candidates = candidatesUpTo(projection.dimensions);
  const qualityAt = byCoordinates(projection, dev, context) ?? byTruncation(projection, dev, context);
  let best = { dimensions: projection.dimensions, quality: 0 };
  for (const [index, dimensions] of candidates.entries()) {
    const quality = qualityAt(dimensions);
    if (quality >= best.quality) best = { dimensions, quality };
    context.progress('Choosing the dimensions', index + 1, candidates.length);
  }
  return best.dimensions;
}

/** …, 10, 20, 30, 50, 100, … over the two orders of magnitude below `most`, and `most` itself. */
function candidatesUpTo(most: number): number[] {
  const candidates: number[] = [];
  for (let decade = 1; decade < most; decade *= 10)
    candidates.push(...[1, 2, 3, 5].map((step) => step * decade));
  return [...candidates.filter((count) => count >= most / 100 && count < most), most];
}

type Quality = (dimensions: number) => number;

function byTruncation(projection: Projection, dev: Sides<View>, context: Context): Quality {
  return (dimensions) => {
    const truncated = projection.truncate(dimensions);
    const { source, target } = bothSides((side) => truncated.embed(dev[side], side, context));
    const ones = new Float64Array(source.rows).fill(1);
    return meanReciprocalRank(multiplyTransposed(source, target, context), { source: ones, target: ones });
  };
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
