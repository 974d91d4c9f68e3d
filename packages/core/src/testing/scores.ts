import type { Scores } from '../kinds/selector.js';
import type { SparseMatrix } from '../matrix.js';

type Table = readonly (readonly number[])[];

/** A small table as a sparse matrix, without its zeros. */
export function sampleMatrix(table: Table): SparseMatrix {
  const offsets = new Int32Array(table.length + 1);
  const indices = table.map((row) => [...row.keys()].filter((column) => row[column] !== 0));
  for (const [row, { length }] of indices.entries()) offsets[row + 1] = offsets[row] + length;
  const values = Float32Array.from(table.flat().filter((value) => value !== 0));
  const columns = table[0]?.length ?? 0;
  return {
    kind: 'sparse',
    rows: table.length,
    columns,
    offsets,
    indices: Int32Array.from(indices.flat()),
    values,
  };
}

/** A small table as scores, for trying a selector. A zero stands for a pair that has no score. */
export function sampleScores(table: Table, { monolingual = false } = {}): Scores {
  const { rows, columns, offsets, indices } = sampleMatrix(table);
  const ranked = table
    .flatMap((scores, row) => scores.map((score, column) => ({ row, column, score })))
    .filter(({ row, column, score }) => score !== 0 && !(monolingual && row === column))
    .sort((a, b) => b.score - a.score);
  const positive = ranked.filter(({ score }) => score > 0);
  const only = (pairs: typeof ranked): SparseMatrix => {
    const kept = table.map((row) => row.map(() => 0));
    for (const { row, column, score } of pairs) kept[row][column] = score;
    return sampleMatrix(kept);
  };
  return {
    rows,
    columns,
    monolingual,
    row: (row) => ({
      indices: indices.subarray(offsets[row], offsets[row + 1]),
      scores: Float64Array.from(table[row].filter((score) => score !== 0)),
    }),
    best(k) {
      const [inRow, inColumn] = [new Int32Array(rows), new Int32Array(columns)];
      return only(positive.filter(({ row, column }) => Math.min(inRow[row]++, inColumn[column]++) < k));
    },
    top: (entries) => only(positive.slice(0, entries)),
    above: (value) => only(ranked.filter(({ score }) => score > value)),
  };
}
