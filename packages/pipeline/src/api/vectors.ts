import { type Document, IsoglossError, type Matrix, type Pair, type Side } from '@isogloss/core';
import { toDense } from '@isogloss/linalg';
import type { Many } from '../inputs/documents.js';
import { counted } from '../model/notes.js';

/** Gives document i row i as its own vector. `name` stands for the matrix in messages. */
export function withVectors(
  documents: Many<Document>,
  vectors: Matrix,
  name = 'The matrix',
): AsyncIterable<Document> {
  return zipRows(documents, vectors, name, (document, vector) => ({ ...document, vector }));
}

export function withPairVectors(
  pairs: Many<Pair>,
  side: Side,
  vectors: Matrix,
  name = 'The matrix',
): AsyncIterable<Pair> {
  return zipRows(pairs, vectors, name, (pair, vector) => ({ ...pair, [side]: { ...pair[side], vector } }));
}

async function* zipRows<T>(
  items: Many<T>,
  matrix: Matrix,
  name: string,
  join: (item: T, row: Float32Array) => T,
): AsyncGenerator<T> {
  const { rows, columns, values } = toDense(matrix);
  let count = 0;
  for await (const item of items) {
    if (count < rows) yield join(item, values.subarray(count * columns, (count + 1) * columns));
    count++;
  }
  if (count === rows) return;
  throw new IsoglossError('input', `${name} has ${counted(rows, 'row')}, for ${counted(count, 'record')}.`, {
    remedy: 'Give one row for each record, in the order of the input.',
  });
}
