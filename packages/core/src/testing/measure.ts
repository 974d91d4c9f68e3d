import { bothSides, type Tokens } from '../documents.js';
import type {
  Contingency,
  Measure,
  MeasureInput,
  PairMeasure,
  RowMeasure,
  WordData,
} from '../kinds/measure.js';
import { ensure } from './assert.js';
import { sampleBatches } from './samples.js';
import { sampleMatrix } from './scores.js';

export function checkMeasure(measure: Measure): void {
  if ('open' in measure) checkRows(measure);
  else {
    ensure(typeof measure.score === 'function', 'it must have `score` or `open`');
    checkPairs(measure);
  }
}

function checkPairs(measure: PairMeasure): void {
  const others = [0, 1, 1000];
  const tables: Contingency[] = [1, 40].flatMap((n11) =>
    others.flatMap((n10) => others.flatMap((n01) => others.map((n00) => ({ n11, n10, n01, n00 })))),
  );
  for (const table of tables) {
    const score = measure.score(table);
    ensure(
      Number.isFinite(score),
      `its score must be a finite number, and is ${score} for ${JSON.stringify(table)}`,
    );
    ensure(measure.score(table) === score, 'its score must depend on the counts alone');
  }
}

function checkRows(measure: RowMeasure): void {
  const input = sampleInput();
  const ascending = [...input.rows.terms.keys()];
  const read = (order: readonly number[]): string[] => {
    const rowAt = measure.open(input);
    return order.map((row) => {
      const { indices, scores } = rowAt(row);
      ensure(indices.length === scores.length, 'a row must have one score for each of its columns');
      ensure(scores.every(Number.isFinite), 'its scores must be finite numbers');
      ensure(
        indices.every(
          (column, at) => column > (indices[at - 1] ?? -1) && column < input.columns.terms.length,
        ),
        'the columns of a row must ascend and stay in range',
      );
      return `${indices} ${scores}`;
    });
  };
  ensure(
    read(ascending).join('\n') === read(ascending.toReversed()).reverse().join('\n'),
    'a row must not depend on which rows were read before it',
  );
}

function sampleInput(): MeasureInput {
  const batches = sampleBatches(30);
  const { source: rows, target: columns } = bothSides((side) => wordData(batches[side].tokens));
  const dictionary = { source: rows.terms, target: rows.terms.map((term) => term.replace('en', 'fr')) };
  return { rows, columns, monolingual: false, dictionary };
}

function wordData({ terms, ids, offsets }: Tokens): WordData {
  const counts = Array.from(offsets.subarray(1), (end, document) => {
    const row = terms.map(() => 0);
    for (const id of ids.subarray(offsets[document], end)) row[id]++;
    return row;
  });
  const weights = counts.map((row) => row.map((count) => count / Math.hypot(...row)));
  return { terms, counts: sampleMatrix(counts), weights: sampleMatrix(weights) };
}
