import type { DenseMatrix } from '@isogloss/core';
import { zeros } from '@isogloss/linalg';

export function mapEntries(
  { rows, columns, values }: DenseMatrix,
  entry: (value: number, row: number, column: number) => number,
): DenseMatrix {
  const result = zeros(rows, columns);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, at++) result.values[at] = entry(values[at], row, column);
  }
  return result;
}
