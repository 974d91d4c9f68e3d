import { expect, test } from 'vitest';
import { Runs } from '../src/input/runs.js';

function numbers() {
  const state = { isClosed: false };
  async function* runs() {
    try {
      yield* [[1, 2, 3], [], [4, 5], [6]];
    } finally {
      state.isClosed = true;
    }
  }
  return { state, runs: new Runs(runs()) };
}

test('gives each item once and in order, also to calls that overlap', async () => {
  const iterator = numbers()
    .runs.map((item) => (item === 2 ? undefined : 10 * item))
    [Symbol.asyncIterator]();
  const results = await Promise.all(Array.from({ length: 6 }, () => iterator.next()));
  expect(results.map(({ value }) => value)).toEqual([10, 30, 40, 50, 60, undefined]);
});

test('closes its source when the reader stops or a change fails', async () => {
  const [stopped, failed] = [numbers(), numbers()];
  const iterator = stopped.runs[Symbol.asyncIterator]();
  await iterator.next();
  await iterator.return();
  expect([(await iterator.next()).done, stopped.state.isClosed]).toEqual([true, true]);
  const failing = failed.runs.map(() => {
    throw new RangeError('Bad line');
  });
  await expect(failing[Symbol.asyncIterator]().next()).rejects.toThrow('Bad line');
  expect(failed.state.isClosed).toBe(true);
});
