import type { Matcher } from '../kinds/matcher.js';
import { seededRandom } from '../random.js';
import { ensure, ensureWellFormed, rowOf } from './assert.js';
import { sampleMatrix } from './scores.js';

const [ROWS, COLUMNS] = [3, 4];

export function checkMatcher(matcher: Matcher): void {
  const random = seededRandom(0);
  for (let trial = 0; trial < 30; trial++) {
    const k = 1 + (trial % 3);
    // Whole numbers, so that there are ties and sums are exact. The first table is empty.
    const table = Array.from({ length: ROWS }, () =>
      Array.from({ length: COLUMNS }, () => (trial === 0 ? 0 : random.integer(9) - 2)),
    );
    const chosen = matcher.match(sampleMatrix(table), k);
    ensureWellFormed(chosen, ROWS, 'a matching');
    const taken = new Int32Array(COLUMNS);
    for (let row = 0; row < ROWS; row++) {
      const entries = rowOf(chosen, row);
      ensure(entries.size <= k, 'no row may have more than k entries');
      for (const [column, weight] of entries) {
        ensure(
          weight > 0 && weight === table[row][column],
          'it must choose positive entries, and keep their weights',
        );
        ensure(++taken[column] <= k, 'no column may have more than k entries');
      }
    }
    const total = chosen.values.reduce((sum, weight) => sum + weight, 0);
    ensure(
      total === bruteForce(table, k),
      `it must find the greatest total, as for ${JSON.stringify(table)}, k = ${k}`,
    );
  }
}

function bruteForce(table: readonly (readonly number[])[], k: number): number {
  const [inRow, inColumn] = [new Int32Array(ROWS), new Int32Array(COLUMNS)];
  const bestFrom = (cell: number): number => {
    if (cell === ROWS * COLUMNS) return 0;
    const [row, column] = [Math.floor(cell / COLUMNS), cell % COLUMNS];
    const without = bestFrom(cell + 1);
    if (inRow[row] === k || inColumn[column] === k) return without;
    inRow[row]++;
    inColumn[column]++;
    const within = table[row][column] + bestFrom(cell + 1);
    inRow[row]--;
    inColumn[column]--;
    return Math.max(without, within);
  };
  return bestFrom(0);
}
