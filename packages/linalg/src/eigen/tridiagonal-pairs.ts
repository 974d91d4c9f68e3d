import type { DenseMatrix, MatrixView, Task, Team } from '@isogloss/core';
import { zeros } from '../create.js';
import { teamFor, writeShared } from '../sharing.js';
import { rowOf, viewOf } from '../view.js';
import { CLOSE, inverseIteration } from './inverse-iteration.js';
import { largestEntry, type Tridiagonal, tridiagonalEigenvalues } from './tridiagonal-values.js';

export interface Eigenpairs {
  /** Descending. */
  readonly values: Float64Array;
  /** One unit vector in each row. */
  readonly vectors: DenseMatrix;
}

/** An eigenvalue of the block on rows `from` to `to` − 1. */
interface BlockValue {
  readonly from: number;
  readonly to: number;
  readonly value: number;
}

/** Eigenvalues of one block that are solved together, and the rows that their vectors go to. */
interface Run {
  readonly from: number;
  readonly to: number;
  readonly values: number[];
  readonly ranks: number[];
}

/** An off-diagonal entry below single-precision rounding splits the matrix, which takes large clusters apart. */
const SPLIT = 2 ** -24;

/** Smaller entries of a vector are dropped, because denormals would slow the products that follow. */
const FLUSH = 1e-15;

const RUN_LENGTH = 32;

/** The `count` largest eigenpairs. */
export function tridiagonalEigenpairs(original: Tridiagonal, count: number, fullTeam: Team): Eigenpairs {
  const norm = largestEntry(original) || 1;
  const matrix = {
    diagonal: original.diagonal.map((entry) => entry / norm),
    offDiagonal: original.offDiagonal.map((entry) => entry / norm),
  };
  const wanted = blockEigenvalues(matrix)
    .sort((a, b) => b.value - a.value)
    .slice(0, count);
  const runs = intoRuns(wanted);
  const vectors = zeros(count, matrix.diagonal.length);
  const team = teamFor(fullTeam, 40 * vectors.values.length, vectors.values);
  writeShared(viewOf(vectors), team, (target) =>
    team.map(eigenvectorTask, { matrix, runs, target }, runs.length),
  );
  return { values: Float64Array.from(wanted, ({ value }) => value * norm), vectors };
}

export const eigenvectorTask: Task<{ matrix: Tridiagonal; runs: readonly Run[]; target: MatrixView }, void> =
  {
    module: import.meta.url,
    name: 'eigenvectorTask',
    open:
      ({ matrix, runs, target }) =>
      (block) => {
        const { from, to, values, ranks } = runs[block];
        inverseIteration(blockOf(matrix, from, to), values, ranks[0]).forEach((vector, at) => {
          const row = rowOf(target, ranks[at]);
          for (let i = 0; i < vector.length; i++) row[from + i] = Math.abs(vector[i]) < FLUSH ? 0 : vector[i];
        });
      },
  };

function blockEigenvalues(matrix: Tridiagonal): BlockValue[] {
  const size = matrix.diagonal.length;
  const found: BlockValue[] = [];
  for (let from = 0, to = 1; to <= size; to++) {
    if (to < size && Math.abs(matrix.offDiagonal[to]) > SPLIT) continue;
    for (const value of tridiagonalEigenvalues(blockOf(matrix, from, to))) found.push({ from, to, value });
    from = to;
  }
  return found;
}

/** Close eigenvalues stay in one run, since their vectors depend on each other. */
function intoRuns(descending: readonly BlockValue[]): Run[] {
  const runs: Run[] = [];
  const latest = new Map<number, Run>();
  descending.forEach(({ from, to, value }, rank) => {
    let run = latest.get(from);
    if (
      run === undefined ||
      (run.values.length >= RUN_LENGTH && run.values[run.values.length - 1] - value > CLOSE)
    ) {
      run = { from, to, values: [], ranks: [] };
      runs.push(run);
      latest.set(from, run);
    }
    run.values.push(value);
    run.ranks.push(rank);
  });
  return runs;
}

function blockOf({ diagonal, offDiagonal }: Tridiagonal, from: number, to: number): Tridiagonal {
  return { diagonal: diagonal.subarray(from, to), offDiagonal: offDiagonal.subarray(from, to) };
}
