import { bothSides, type DenseMatrix, denseSchema, float64Schema, type Sides, z } from '@isogloss/core';
import { SparseBuilder, toDense, zeros } from '@isogloss/linalg';
import { sidesSchema } from '../terms/weighting.js';

/** The log odds that two documents are mates, at a grid of source sizes × target sizes. */
export const oddsSchema = z
  .object({ knots: sidesSchema(float64Schema), table: denseSchema })
  .refine(({ knots, table }) => table.rows === knots.source.length && table.columns === knots.target.length);

export type Odds = z.output<typeof oddsSchema>;

const QUANTILES = 40;
const MOST_PAIRS = 3000;
/** Added to both densities, so that no size alone rules a pair in or out. */
const DENSITY_FLOOR = 0.01;
const LEAST_BANDWIDTH = 0.005;
/** In deviations, before it shrinks with the fifth root of the number of pairs. */
const BANDWIDTH = 0.75;
const BINS_PER_BANDWIDTH = 3;

/** ln p(Δ | mates) − ln p(Δ | others), where Δ is the difference of the log sizes, by kernel density. */
export function learnOdds(sizes: Sides<Float64Array>): Odds {
  const { source, target } = bothSides((side) => sizes[side].subarray(0, MOST_PAIRS));
  const mates = source.map((size, pair) => size - target[pair]);
  const bandwidth = LEAST_BANDWIDTH + BANDWIDTH * deviation(mates) * mates.length ** -0.2;
  const shifts = Math.min(source.length - 1, Math.ceil((4 * MOST_PAIRS) / source.length));
  const others = Float64Array.from({ length: shifts * source.length }, (_, at) => {
    const pair = at % source.length;
    return source[pair] - target[(pair + 1 + Math.floor(at / source.length)) % source.length];
  });
  const [ofMates, ofOthers] = [density(mates, bandwidth), density(others, bandwidth)];
  const knots = bothSides((side) => knotsFor(sizes[side]));
  const table = zeros(knots.source.length, knots.target.length);
  for (const [i, x] of knots.source.entries()) {
    for (const [j, y] of knots.target.entries()) {
      table.values[i * table.columns + j] = Math.log(ofMates(x - y) / ofOthers(x - y));
    }
  }
  return { knots, table };
}

/** sizes × knots: the weights of linear interpolation. A size that is NaN gets a row of zeros. */
export function interpolate(sizes: Float64Array, knots: Float64Array): DenseMatrix {
  const weights = new SparseBuilder(knots.length);
  for (const size of sizes) {
    const above = knots.findIndex((knot) => knot >= size);
    if (above > 0) {
      const share = (size - knots[above - 1]) / (knots[above] - knots[above - 1]);
      weights.add(above - 1, 1 - share);
      weights.add(above, share);
    } else if (!Number.isNaN(size)) weights.add(above === 0 ? 0 : knots.length - 1, 1);
    weights.endRow();
  }
  return toDense(weights.build());
}

/** Quantiles of the sizes, for where most documents are, and of the distinct sizes, for the long tail. */
function knotsFor(sizes: Float64Array): Float64Array {
  const distinct = Float64Array.from(new Set(sizes));
  return Float64Array.from(new Set([...quantiles(sizes), ...quantiles(distinct)])).sort();
}

function quantiles(values: Float64Array): Float64Array {
  const sorted = values.slice().sort();
  const step = (sorted.length - 1) / (QUANTILES - 1);
  return Float64Array.from({ length: QUANTILES }, (_, knot) => sorted[Math.round(knot * step)]);
}

function density(samples: Float64Array, bandwidth: number): (at: number) => number {
  const width = bandwidth / BINS_PER_BANDWIDTH;
  const bins = new Map<number, number>();
  for (const sample of samples) {
    const bin = Math.round(sample / width);
    bins.set(bin, (bins.get(bin) ?? 0) + 1);
  }
  return (at) => {
    const middle = Math.round(at / width);
    let sum = 0;
    for (let step = -4 * BINS_PER_BANDWIDTH; step <= 4 * BINS_PER_BANDWIDTH; step++) {
      sum += (bins.get(middle + step) ?? 0) * Math.exp(-0.5 * (step / BINS_PER_BANDWIDTH) ** 2);
    }
    return sum / (samples.length * bandwidth) + DENSITY_FLOOR;
  };
}

function deviation(values: Float64Array): number {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length);
}
