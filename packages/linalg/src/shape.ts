import { IsoglossError, type Matrix } from '@isogloss/core';

export function shapeOf({ rows, columns }: Pick<Matrix, 'rows' | 'columns'>): string {
  return `${rows} × ${columns}`;
}

/** Throws unless `fits`, naming the shapes of the operands. */
export function requireShapes(fits: boolean, need: string, ...operands: readonly Matrix[]): void {
  if (!fits) throw new IsoglossError('usage', `${need}, but got ${operands.map(shapeOf).join(' and ')}.`);
}

export function requireSquare(matrix: Matrix, operation: string): void {
  requireShapes(matrix.rows === matrix.columns, `${operation} needs a square matrix`, matrix);
}

export function requireLength(vector: ArrayLike<number>, length: number, operation: string): void {
  if (vector.length !== length)
    throw new IsoglossError('usage', `${operation} needs ${length} numbers, but got ${vector.length}.`);
}

export function requireIndex(index: number, bound: number, axis: 'row' | 'column'): void {
  if (!(Number.isInteger(index) && index >= 0 && index < bound))
    throw new IsoglossError('usage', `There is no ${axis} ${index} in a matrix of ${bound} ${axis}s.`);
}

export function requireIndices(indices: ArrayLike<number>, bound: number, axis: 'row' | 'column'): void {
  for (let at = 0; at < indices.length; at++) requireIndex(indices[at], bound, axis);
}

export function requireCount(value: number, name: string): void {
  if (!(Number.isInteger(value) && value >= 0))
    throw new IsoglossError('usage', `"${name}" cannot be ${value}.`, {
      remedy: 'Give a whole number, 0 or more.',
    });
}

export function requireFinite(matrix: Matrix): void {
  const { values } = matrix;
  for (let at = 0; at < values.length; at++)
    if (!Number.isFinite(values[at]))
      throw new IsoglossError('numeric', `A ${shapeOf(matrix)} matrix holds ${values[at]}.`, {
        remedy: 'Check that the data is finite.',
      });
}
