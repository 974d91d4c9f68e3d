import type { Scores, Selector } from '../kinds/selector.js';
import type { SparseMatrix } from '../matrix.js';
import { seededRandom } from '../random.js';
import { ensure, ensureSameRows, ensureWellFormed, rowOf } from './assert.js';
import { sampleScores } from './scores.js';

export function checkSelector(selector: Selector): void {
  const random = seededRandom(0);
  // Quarters from −0.25 to 1, so that there are ties, gaps and negative scores. One word has no scores.
  const table = Array.from({ length: 7 }, (_, row) =>
    Array.from({ length: 9 }, () => (row === 3 ? 0 : (random.integer(6) - 1) / 4)),
  );
  const symmetric = table.map((_, i) =>
    table.map((_, j) => (i === 3 || j === 3 ? 0 : table[i][j] + table[j][i])),
  );

  for (const bilingual of [table, table.map((row) => row.map(() => 0))]) {
    const mask = checkedMask(selector, sampleScores(bilingual));
    ensure(
      bilingual.every((scores, row) => [...rowOf(mask, row).keys()].every((column) => scores[column] !== 0)),
      'it must not keep a pair that has no score',
    );
  }
  const mask = checkedMask(selector, sampleScores(symmetric, { monolingual: true }));
  for (let row = 0; row < mask.rows; row++) {
    const partners = [...rowOf(mask, row).keys()];
    ensure(partners.includes(row), 'a monolingual mask must keep its diagonal');
    ensure(
      partners.every((column) => rowOf(mask, column).has(row)),
      'a monolingual mask must be symmetric',
    );
  }
}

function checkedMask(selector: Selector, scores: Scores): SparseMatrix {
  const mask = selector.select(scores);
  ensure(
    mask.kind === 'sparse' && mask.columns === scores.columns,
    'a mask must be sparse, and shaped like the scores',
  );
  ensureWellFormed(mask, scores.rows, 'a mask');
  ensure(
    mask.values.every((value) => value === 1),
    'the entries of a mask must be 1',
  );
  ensureSameRows(mask, selector.select(scores), 'it must give the same mask each time');
  return mask;
}
