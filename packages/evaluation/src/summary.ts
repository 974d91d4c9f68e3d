import { IsoglossError } from '@isogloss/core';

export function mean(values: ArrayLike<number>): number {
  if (values.length === 0) throw new IsoglossError('input', 'There is nothing to average.');
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at];
  return sum / values.length;
}

/** Of a sample, so divided by n − 1. A single value has none, and gives 0. */
export function standardDeviation(values: ArrayLike<number>): number {
  const centre = mean(values);
  let squares = 0;
  for (let at = 0; at < values.length; at++) squares += (values[at] - centre) ** 2;
  return Math.sqrt(squares / Math.max(values.length - 1, 1));
}
