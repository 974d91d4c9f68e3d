import type { SparseMatrix } from '@isogloss/core';
import { SparseBuilder } from '@isogloss/linalg';
import { countOf, type Sequences, sequenceAt } from '../sequences.js';
import { appendWord, EMPTY_PREFIX, forEachNewFeature, type StringKernel } from './string-kernels.js';

/** sentences × features: φ(s) for each sentence. */
export function featureMatrix(kernel: StringKernel, corpus: Sequences): SparseMatrix {
  const builder = new SparseBuilder(kernel.trie.words.length);
  const add = (feature: number, value: number): void => builder.add(feature, value);
  for (let index = 0; index < countOf(corpus); index++) {
    let prefix = EMPTY_PREFIX;
    for (const word of sequenceAt(corpus, index)) {
      prefix = appendWord(kernel, prefix, word);
      forEachNewFeature(kernel, prefix, add);
    }
    builder.endRow();
  }
  return builder.build();
}

/** sums += factor · (one row of the matrix) */
export function addRow(
  sums: Float64Array,
  { offsets, indices, values }: SparseMatrix,
  row: number,
  factor: number,
): void {
  for (let at = offsets[row]; at < offsets[row + 1]; at++) sums[indices[at]] += factor * values[at];
}
