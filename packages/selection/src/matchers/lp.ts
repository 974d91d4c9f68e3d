import { definePlugin, z } from '@isogloss/core';
import library, { type Model } from 'javascript-lp-solver';
import { byComponents, type Edge } from './components.js';

// Its types describe the CommonJS build, whose default export lies one level deeper.
const solver = library as unknown as typeof library.default;

export const lp = definePlugin('matcher', {
  name: 'lp',
  description: "The paper's linear programme, by javascript-lp-solver, for small problems",
  options: {
    maxSize: z.int().min(1).default(2000).describe('The most candidate pairs in a connected problem'),
  },
  create: ({ maxSize }) => byComponents({ name: 'lp', maxSize, sizeOf: ({ edges }) => edges, solve }),
});

/** Eq. 5 with 0 ≤ I ≤ 1. Its constraints are totally unimodular, so the simplex ends on whole numbers. */
function solve(edges: readonly Edge[], k: number): Edge[] {
  const model: Model = { optimize: 'weight', opType: 'max', constraints: {}, variables: {} };
  for (const { row, column, weight, at } of edges) {
    const [ofRow, ofColumn, ofPair] = [`row${row}`, `column${column}`, `once${at}`];
    model.constraints[ofRow] = { max: k };
    model.constraints[ofColumn] = { max: k };
    if (k > 1) model.constraints[ofPair] = { max: 1 };
    model.variables[`pair${at}`] = { weight, [ofRow]: 1, [ofColumn]: 1, [ofPair]: 1 };
  }
  const solution = solver.Solve(model) as Record<string, number | undefined>;
  return edges.filter(({ at }) => (solution[`pair${at}`] ?? 0) > 0.5);
}
