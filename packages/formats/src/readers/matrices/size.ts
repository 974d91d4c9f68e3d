import { allocate, type Input, IsoglossError } from '@isogloss/core';
import { LIMITS, recordTooLarge } from '../../limits.js';

/** Goes by what the header declares, so that a matrix is refused before any of it is read. */
export function ensureMatrixSize(input: Input, rows: number, columns: number, bytes: number): void {
  const place = { file: input.name };
  if (bytes > LIMITS.matrixBytes)
    throw recordTooLarge(place, `A ${rows} × ${columns} matrix`, LIMITS.matrixBytes);
  if (Math.max(rows, columns) > LIMITS.matrixSide) {
    const limit = LIMITS.matrixSide.toLocaleString('en');
    throw new IsoglossError(
      'limit',
      `A ${rows} × ${columns} matrix is past the limit of ${limit} rows or columns.`,
      { place },
    );
  }
}

export function allocateValues(input: Input, length: number): Float32Array {
  try {
    return allocate(Float32Array, length);
  } catch (cause) {
    throw new IsoglossError('limit', 'The matrix does not fit in memory.', {
      place: { file: input.name },
      remedy: 'Use fewer rows or dimensions.',
      cause,
    });
  }
}
