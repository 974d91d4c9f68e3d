import { type Compute, defaultContext, type SparseMatrix, type Task } from '@isogloss/core';
import { emptySparse } from '../create.js';
import { selectRows } from '../select.js';
import { requireShapes } from '../shape.js';
import { shareMatrix, teamFor } from '../sharing.js';
import { stackRows } from '../stack.js';
import { FLOAT, roundUp, scratch } from '../wasm/workspace.js';
import { copyIn, floatsFor, layOut } from './operand.js';
import type { Rows } from './panels.js';
import { renumber } from './renumber.js';

/** Rows of A and of the product pass through the workspace in pieces of about this many entries. */
const PIECE_ENTRIES = 1 << 18;

interface SparseProduct {
  readonly a: SparseMatrix;
  readonly b: SparseMatrix;
  /** How many entries of a row to keep, if not all. */
  readonly count?: number;
  readonly blockRows: number;
}

/**
 * AB as a sparse matrix. The entries of a row of A or B may come in any order, and repeat.
 * Where much of the result is filled, `multiply` is far quicker.
 */
export function multiplySparse(
  a: SparseMatrix,
  b: SparseMatrix,
  compute: Compute = defaultContext,
): SparseMatrix {
  return multiplyInBlocks(a, b, undefined, compute);
}

/** The `count` largest positive entries of each row of AB, less the next largest. It suits a B of few columns. */
export function multiplyKeepingExcess(
  a: SparseMatrix,
  b: SparseMatrix,
  count: number,
  compute: Compute = defaultContext,
): SparseMatrix {
  return multiplyInBlocks(a, b, count, compute);
}

function multiplyInBlocks(
  a: SparseMatrix,
  b: SparseMatrix,
  count: number | undefined,
  compute: Compute,
): SparseMatrix {
  requireShapes(a.columns === b.rows, 'AB needs as many columns in A as rows in B', a, b);
  if (a.rows === 0) return emptySparse(0, b.columns, 0);
  // Each block copies B, so a few rows of A get only the rows that they use.
  if (8 * a.indices.length < b.rows) {
    const { indices, used } = renumber(a.indices, b.rows);
    return multiplyInBlocks({ ...a, indices, columns: used.length }, selectRows(b, used), count, compute);
  }
  const nanoseconds = 4 * a.indices.length * (1 + b.indices.length / Math.max(1, b.rows));
  const team = teamFor(compute.team, nanoseconds, a.indices, a.values, b.indices, b.values);
  const blockRows = Math.ceil(a.rows / team.size);
  const input = { a: shareMatrix(a, team), b: shareMatrix(b, team), count, blockRows };
  const pieces = team.map(sparseProductTask, input, Math.ceil(a.rows / blockRows)).flat();
  return pieces.length === 1 ? pieces[0] : stackRows(pieces);
}

export const sparseProductTask: Task<SparseProduct, SparseMatrix[]> = {
  module: import.meta.url,
  name: 'sparseProductTask',
  open: (product) => (block) =>
    multiplyRange(
      product,
      block * product.blockRows,
      Math.min((block + 1) * product.blockRows, product.a.rows),
    ),
};

function multiplyRange({ a, b, count }: SparseProduct, top: number, bottom: number): SparseMatrix[] {
  const { columns } = b;
  let capacity = Math.max(PIECE_ENTRIES, columns);
  for (let row = top; row < bottom; row++) capacity = Math.max(capacity, a.offsets[row + 1] - a.offsets[row]);
  const groupCount = roundUp(columns / 64, 16);
  const marks = roundUp(2 * columns, 4);
  const groups = marks + 2 * groupCount;
  const placeOfB = groups + groupCount / FLOAT;
  const placeOfA = placeOfB + floatsFor(b.rows, b.indices.length);
  const placeOfC = placeOfA + floatsFor(PIECE_ENTRIES, capacity);
  const workspace = scratch(placeOfC + floatsFor(PIECE_ENTRIES, capacity));
  const { integers, kernels } = workspace;
  integers.fill(0, marks, placeOfB);
  copyIn(workspace, placeOfB, b, 0, b.rows);
  const c = layOut(workspace, placeOfC, PIECE_ENTRIES, capacity);
  c.offsets[0] = 0;

  const pieces: SparseMatrix[] = [];
  for (let first = top, last = top; first < bottom; first = last) {
    do last++;
    while (
      last < bottom &&
      last - first < PIECE_ENTRIES &&
      a.offsets[last + 1] - a.offsets[first] <= PIECE_ENTRIES
    );
    copyIn(workspace, placeOfA, a, first, last);
    for (let from = 0, to = 0; from < last - first; from = to) {
      const operands = [
        placeOfA * FLOAT,
        from,
        last - first,
        placeOfB * FLOAT,
        columns,
        placeOfC * FLOAT,
        capacity,
        0,
      ] as const;
      to =
        count === undefined
          ? kernels.multiplyRows(...operands, marks * FLOAT, groups * FLOAT)
          : kernels.multiplyRowsKeepingExcess(...operands, count);
      pieces.push(copyOut(c, to - from, columns));
    }
  }
  return pieces;
}

function copyOut({ offsets, indices, values }: Rows, rows: number, columns: number): SparseMatrix {
  const copy = emptySparse(rows, columns, offsets[rows]);
  copy.offsets.set(offsets.subarray(0, rows + 1));
  copy.indices.set(indices.subarray(0, offsets[rows]));
  copy.values.set(values.subarray(0, offsets[rows]));
  return copy;
}
