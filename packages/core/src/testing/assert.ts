import type { Matrix } from '../matrix.js';

/** The kit throws plain errors, so that it works under any test runner or none. */
export function ensure(holds: boolean, rule: string): asserts holds {
  if (!holds) throw new Error(rule);
}

export function rowOf(matrix: Matrix, row: number): Map<number, number> {
  if (matrix.kind === 'dense') {
    return new Map(matrix.values.subarray(row * matrix.columns, (row + 1) * matrix.columns).entries());
  }
  const [start, end] = matrix.offsets.subarray(row, row + 2);
  return new Map(Array.from(matrix.indices.subarray(start, end), (j, p) => [j, matrix.values[start + p]]));
}

export function ensureWellFormed(matrix: Matrix, rows: number, what: string): void {
  ensure(matrix.rows === rows, `${what} must have ${rows} rows, not ${matrix.rows}`);
  ensure(matrix.values.every(Number.isFinite), `${what} must hold no NaN or Infinity`);
  if (matrix.kind === 'dense') {
    ensure(matrix.values.length === rows * matrix.columns, `${what} must hold rows × columns values`);
    return;
  }
  ensure(matrix.offsets[rows] === matrix.values.length, `the offsets of ${what} must end at its last value`);
  for (let row = 0; row < rows; row++) {
    const columns = matrix.indices.subarray(matrix.offsets[row], matrix.offsets[row + 1]);
    ensure(
      columns.every((column, p) => column < matrix.columns && column > (columns[p - 1] ?? -1)),
      `the columns in each row of ${what} must ascend and stay in range`,
    );
  }
}

/** Row `r` of `part` must equal row `rows[r]` of `whole`; by default, its own row. */
export function ensureSameRows(whole: Matrix, part: Matrix, rule: string, rows?: readonly number[]): void {
  ensure(part.rows === (rows?.length ?? whole.rows) && part.columns === whole.columns, rule);
  for (let row = 0; row < part.rows; row++) {
    const [expected, actual] = [rowOf(whole, rows?.[row] ?? row), rowOf(part, row)];
    for (const column of new Set([...expected.keys(), ...actual.keys()])) {
      const value = expected.get(column) ?? 0;
      ensure(Math.abs(value - (actual.get(column) ?? 0)) <= 1e-4 * (1 + Math.abs(value)), rule);
    }
  }
}
