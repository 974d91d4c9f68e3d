import { type Batch, hashText, IsoglossError, type SparseMatrix, type Vectorizer } from '@isogloss/core';
import { countMatrix } from './counts.js';
import { cutInto } from './units.js';
import type { Vocabulary } from './vocabulary.js';

/** A term's weight in a document is the product of these two. */
export interface WeightScheme {
  /** From its count there, and the document's length over the mean length in training. */
  local(count: number, relativeLength: number): number;
  /** From how many of the training documents hold it: 0 for a hashed term. There may be no documents. */
  global(frequency: number, documents: number): number;
}

const DROPPED = -1;

/** Nearly all counts are below this, and their weights are worked out once for a row. */
const FEW_TIMES = 6;
const locals = new Float64Array(FEW_TIMES);

export function createVectorizer(vocabulary: Vocabulary, scheme: WeightScheme, name: string): Vectorizer {
  const { unit, terms, frequencies, buckets, documents, meanLength } = vocabulary;
  const columns = terms.length + buckets;
  // All hashed columns share the last weight.
  const globals = new Float64Array(terms.length + 1).map((_, column) =>
    scheme.global(frequencies[column] ?? 0, documents),
  );
  let index: Map<string, number> | undefined;

  function count({ tokens }: Batch): SparseMatrix {
    index ??= indexOf(vocabulary);
    const cut = cutInto(tokens, unit);
    const columnOf = new Int32Array(cut.parts.terms.length);
    for (let id = 0; id < columnOf.length; id++) {
      const term = cut.parts.terms[id];
      columnOf[id] = index.get(term) ?? (buckets > 0 ? terms.length + (hashText(term) % buckets) : DROPPED);
    }
    return countMatrix(cut, columnOf, columns);
  }

  function transform(batch: Batch): SparseMatrix {
    const matrix = count(batch);
    const { offsets } = batch.tokens;
    for (let row = 0; row < matrix.rows; row++) {
      const relativeLength = meanLength > 0 ? (offsets[row + 1] - offsets[row]) / meanLength : 1;
      if (!Number.isFinite(weighRow(matrix, row, scheme, relativeLength, globals))) {
        throw new IsoglossError('plugin', `The weighting "${name}" gave a weight that is NaN or infinite.`);
      }
    }
    return matrix;
  }

  return { terms, columns, count, transform, save: () => vocabulary };
}

function indexOf({ terms, stopped }: Vocabulary): Map<string, number> {
  const index = new Map<string, number>();
  for (let column = 0; column < terms.length; column++) index.set(terms[column], column);
  for (const term of stopped) index.set(term, DROPPED);
  return index;
}

/** Turns a row's counts into weights of unit length, and returns the length that they had before. */
function weighRow(
  { offsets, indices, values }: SparseMatrix,
  row: number,
  scheme: WeightScheme,
  relativeLength: number,
  globals: Float64Array,
): number {
  const [start, end] = [offsets[row], offsets[row + 1]];
  for (let count = 1; count < FEW_TIMES; count++) locals[count] = scheme.local(count, relativeLength);
  const hashed = globals.length - 1;
  let squares = 0;
  for (let at = start; at < end; at++) {
    const count = values[at] | 0;
    const local = count < FEW_TIMES ? locals[count] : scheme.local(count, relativeLength);
    values[at] = local * globals[Math.min(indices[at], hashed)];
    squares += values[at] * values[at];
  }
  const length = Math.sqrt(squares);
  if (length > 0) for (let at = start; at < end; at++) values[at] /= length;
  return length;
}
