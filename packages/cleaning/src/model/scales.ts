import { bothSides, type Sides } from '@isogloss/core';
import { valueAtRank } from '@isogloss/linalg';
import { PRIOR_UNITS, type Sampled } from './faults.js';
import { type Lengths, lengthGap, lengthOf } from './features.js';

/** An outside score x has the log likelihood ratio `slope`·(x − `centre`), for a sound pair against an unrelated one. */
export type OpinionScale = { readonly centre: number; readonly slope: number };

/** A standard deviation is about this many median absolute deviations. */
const SPREAD = 1.4;
const MOST_COMPARED = 500;

function medianOf(values: readonly number[]): number {
  return valueAtRank(Float32Array.from(values), values.length >> 1);
}

/** By medians, which the faulty units hardly move. */
export function learnLengths(sample: readonly Sampled[]): Lengths {
  if (sample.length === 0) return { centre: 0, scale: 1 };
  const sizes = sample.map(({ tokens }) => bothSides((side) => lengthOf(tokens[side])));
  const centre = medianOf(sizes.map(({ source, target }) => Math.log(target / source)));
  const seen = SPREAD * medianOf(sizes.map((size) => Math.abs(lengthGap(size, { centre, scale: 1 }))));
  return { centre, scale: (seen * sample.length + PRIOR_UNITS) / (sample.length + PRIOR_UNITS) };
}

/** Two normal distributions of one spread: of the pairs as they are, and with each target moved on by one. */
export async function learnOpinionScale(
  pairs: readonly Sides<string>[],
  opinionsOf: (pairs: readonly Sides<string>[]) => Promise<number[]>,
): Promise<OpinionScale> {
  const sound = pairs.slice(0, MOST_COMPARED);
  if (sound.length < 3) return { centre: 0, slope: 0 };
  const moved = sound.map(({ source }, at) => ({ source, target: sound[(at + 1) % sound.length].target }));
  const opinions = [await opinionsOf(sound), await opinionsOf(moved)];
  const [high, low] = opinions.map(medianOf);
  const spread =
    SPREAD * medianOf(opinions.flatMap((own, at) => own.map((x) => Math.abs(x - [high, low][at]))));
  return { centre: (high + low) / 2, slope: spread > 0 ? Math.max(0, high - low) / spread ** 2 : 0 };
}
