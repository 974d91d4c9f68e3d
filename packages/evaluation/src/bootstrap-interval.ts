import { parseOptions, seededRandom, z } from '@isogloss/core';
import { mean } from './summary.js';

const optionsSchema = z.strictObject({
  level: z.number().gt(0).lt(1).default(0.95).describe('The confidence level'),
  samples: z.int().min(10).max(1e6).default(1000).describe('How many times to resample'),
  seed: z.int().default(0).describe('Fixes the resampling'),
});

export type BootstrapOptions = z.input<typeof optionsSchema>;

export interface Interval {
  readonly low: number;
  readonly high: number;
}

/** The percentile bootstrap interval of the mean of independent values. */
export function bootstrapInterval(values: ArrayLike<number>, options: BootstrapOptions = {}): Interval {
  const { level, samples, seed } = parseOptions(optionsSchema, options, 'bootstrap');
  const random = seededRandom(seed);
  const resample = new Float64Array(values.length);
  const means = Float64Array.from({ length: samples }, () => {
    for (let at = 0; at < values.length; at++) resample[at] = values[random.integer(values.length)];
    return mean(resample);
  }).sort();
  const outside = Math.floor(((1 - level) / 2) * samples);
  return { low: means[outside], high: means[samples - 1 - outside] };
}
