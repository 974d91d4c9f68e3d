import type { Matrix } from '@isogloss/core';
import { chooseReader } from '../input/choose.js';
import { fault } from '../input/fault.js';
import type { ReadOptions } from '../input/options.js';
import { Tally } from '../input/tally.js';
import { contentOf } from './records.js';

/** Reads a matrix with a row for each document. No row can be skipped, as that would shift the others. */
export function readMatrix(path: string, given: ReadOptions = {}): Promise<Matrix> {
  const options: ReadOptions = { ...given, onError: 'stop' };
  return contentOf(path, options, new Tally(options), async (input) => {
    const matrix = await chooseReader('matrix', input, options).matrix(input);
    const at = matrix.values.findIndex((value) => !Number.isFinite(value));
    if (at < 0) return matrix;
    const [row, column] =
      matrix.kind === 'dense'
        ? [Math.floor(at / matrix.columns), at % matrix.columns]
        : [matrix.offsets.findLastIndex((offset) => offset <= at), matrix.indices[at]];
    throw fault(
      input,
      `Row ${row + 1}, column ${column + 1} is ${matrix.values[at]} as a 32-bit number.`,
      'Every value must be finite.',
    );
  });
}
