import { allocateShared, type Matrix, type MatrixView, serialTeam, type Team } from '@isogloss/core';
import { copyView } from './view.js';

type Numbers = Float32Array | Int32Array | Int8Array;

/** Below this, waking another thread costs more than it saves. */
const PARALLEL_NANOSECONDS = 300_000;

/** Twice the cost of copying a number to fresh shared memory, since a team saves about half of the work. */
const SHARING_NANOSECONDS = 5;

/** The team, if work of this length on one thread repays waking it and sharing the `arrays` with it. */
export function teamFor(team: Team, nanoseconds: number, ...arrays: readonly Numbers[]): Team {
  if (team.size === 1) return team;
  const unshared = arrays.reduce((sum, array) => sum + (isShared(array) ? 0 : array.length), 0);
  if (nanoseconds <= PARALLEL_NANOSECONDS + SHARING_NANOSECONDS * unshared) return serialTeam;
  return {
    size: team.size,
    map: (task, input, blocks, options) =>
      team.map(task, input, blocks, { seconds: nanoseconds / 1e9, ...options }),
  };
}

/** The same numbers where the team can read them. Left unshared, their whole buffer would be cloned for each worker. */
export function share<T extends Numbers>(array: T, team: Team): T {
  if (team.size === 1 || isShared(array)) return array;
  const copy = allocateShared(array.constructor as Parameters<typeof allocateShared<T>>[0], array.length);
  copy.set(array);
  return copy;
}

export function shareView(view: MatrixView, team: Team): MatrixView {
  return { ...view, values: share(view.values, team) };
}

export function shareMatrix<M extends Matrix>(matrix: M, team: Team): M {
  const values = share(matrix.values, team);
  if (matrix.kind === 'dense') return { ...matrix, values };
  return { ...matrix, values, offsets: share(matrix.offsets, team), indices: share(matrix.indices, team) };
}

/** Lets the team write to `target`, through a shared copy if need be. */
export function writeShared(target: MatrixView, team: Team, write: (shared: MatrixView) => void): void {
  const shared = shareView(target, team);
  write(shared);
  if (shared.values !== target.values) copyView(shared, target);
}

function isShared(array: Numbers): boolean {
  return array.buffer[Symbol.toStringTag] === 'SharedArrayBuffer';
}
