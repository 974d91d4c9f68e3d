import type { View } from '../kinds/solver.js';
import { sampleBatch } from './samples.js';

/** Texts as a view over the given terms: word counts, scaled to unit length, and the words in order. */
export function sampleView(texts: readonly string[], terms: readonly string[]): View {
  const { tokens, tokenize } = sampleBatch(texts);
  const [offsets, indices, values]: number[][] = [[0], [], []];
  for (const words of texts.map(tokenize)) {
    const counts = terms.map((term) => words.filter((word) => word === term).length);
    const length = Math.hypot(...counts);
    indices.push(...counts.flatMap((count, column) => (count > 0 ? [column] : [])));
    values.push(...counts.flatMap((count) => (count > 0 ? [count / length] : [])));
    offsets.push(indices.length);
  }
  return {
    matrix: {
      kind: 'sparse',
      rows: texts.length,
      columns: terms.length,
      offsets: Int32Array.from(offsets),
      indices: Int32Array.from(indices),
      values: Float32Array.from(values),
    },
    terms,
    tokens,
  };
}
