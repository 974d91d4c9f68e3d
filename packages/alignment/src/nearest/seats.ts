import { allocateShared } from '@isogloss/core';

// An index has working memory for each thread of the team. The threads that open a task take these seats in turn.

export function noSeatsTaken(): Int32Array {
  return allocateShared(Int32Array, 1);
}

export function takeSeat(taken: Int32Array): number {
  return Atomics.add(taken, 0, 1);
}
