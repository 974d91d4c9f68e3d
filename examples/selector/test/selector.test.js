import { checkPlugin, sampleScores } from '@isogloss/core/testing';
import { toRows } from '@isogloss/linalg';
import { expect, test } from 'vitest';
import { mutual } from '../src/index.js';

test('mutual conforms', () => checkPlugin(mutual));

test('a word whose favourite prefers another gets no partner', () => {
  const scores = sampleScores([
    [9, 1, 0],
    [7, 2, 0],
    [0, 3, 4],
  ]);
  expect(toRows(mutual.create({ k: 1 }).select(scores))).toEqual([
    [1, 0, 0],
    [0, 0, 0],
    [0, 0, 1],
  ]);
});
