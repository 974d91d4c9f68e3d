import { IsoglossError, type SparseMatrix } from '@isogloss/core';

/** A NaN would send a matcher round in circles. */
export function checkMatching({ values }: SparseMatrix, k: number): void {
  if (!Number.isInteger(k) || k < 0) {
    throw new IsoglossError('usage', `A matching cannot have k = ${k}.`, {
      remedy: 'Give a whole number, 0 or more.',
    });
  }
  for (let at = 0; at < values.length; at++) {
    if (!Number.isFinite(values[at])) {
      throw new IsoglossError(
        'numeric',
        `The weights of a matching must be finite, and one is ${values[at]}.`,
      );
    }
  }
}
