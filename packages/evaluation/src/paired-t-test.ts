import { IsoglossError } from '@isogloss/core';
import { mean, standardDeviation } from './summary.js';

export interface TTest {
  /** The mean of a − b. */
  readonly difference: number;
  readonly statistic: number;
  readonly degrees: number;
  /** Two-sided. It is 1 where the two lists are equal. */
  readonly p: number;
}

/** Student's test of whether a and b, measured on the same items, differ in their means: t = d̄ / (s / √n). */
export async function pairedTTest(a: ArrayLike<number>, b: ArrayLike<number>): Promise<TTest> {
  if (a.length !== b.length || a.length < 2) {
    throw new IsoglossError('input', `A paired t-test cannot compare ${a.length} values with ${b.length}.`, {
      remedy: 'Give two lists of the same length, 2 or more.',
    });
  }
  const differences = Float64Array.from(a, (value, at) => value - b[at]);
  if (!differences.every(Number.isFinite)) {
    throw new IsoglossError('input', 'A paired t-test needs finite values.');
  }
  const difference = mean(differences);
  const statistic =
    difference === 0 ? 0 : difference / (standardDeviation(differences) / Math.sqrt(a.length));
  const degrees = a.length - 1;
  // The distribution is some hundreds of modules, which only this function should have to wait for.
  const { default: cdf } = await import('@stdlib/stats-base-dists-t-cdf');
  return { difference, statistic, degrees, p: 2 * cdf(-Math.abs(statistic), degrees) };
}
