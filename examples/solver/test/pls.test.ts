import { checkPlugin } from '@isogloss/core/testing';
import { fromRows } from '@isogloss/linalg';
import { cca } from '@isogloss/solvers';
import { expect, test } from 'vitest';
import pls from '../src/index.js';

test('conforms', () => checkPlugin(pls));

test('is CCA with all the weight on the ridge', () => {
  const view = (frequency) => ({
    matrix: fromRows(Array.from({ length: 9 }, (_, i) => [1, 2, 3].map((j) => Math.sin(frequency * i * j)))),
  });
  const problem = { source: view(1), target: view(1.1) };
  const expected = cca.create({ lambda: 1 }).fit(problem).values;
  expect([...pls.create().fit(problem).values]).toEqual(
    [...expected].map((value) => expect.closeTo(value, 3)),
  );
});
