import { IsoglossError, type Matcher, type SparseMatrix } from '@isogloss/core';
import { entryRows, filterEntries } from '../entries.js';
import { checkMatching } from './check.js';

export interface Edge {
  readonly row: number;
  readonly column: number;
  /** Above 0, and at most 1. */
  readonly weight: number;
  /** Its position among the entries of the matrix. */
  readonly at: number;
}

/** A method that holds its problem in a dense table, and so suits small ones alone. */
export interface DenseMethod {
  readonly name: string;
  readonly maxSize: number;
  /** What `maxSize` bounds. */
  sizeOf(edges: readonly Edge[], k: number): number;
  solve(edges: readonly Edge[], k: number): Edge[];
}

/** Solves each connected component by itself, after checking that none is too large. */
export function byComponents({ name, maxSize, sizeOf, solve }: DenseMethod): Matcher {
  return {
    match(weights, k) {
      checkMatching(weights, k);
      const components = k > 0 ? componentsOf(weights) : [];
      const largest = components.reduce((size, edges) => Math.max(size, sizeOf(edges, k)), 0);
      if (largest > maxSize) {
        const problem = `The matcher "${name}" met a connected problem of size ${largest}, and its limit is ${maxSize}.`;
        throw new IsoglossError('limit', problem, {
          remedy:
            'Use the matcher "flow", which finds the same optimum, or fewer "candidates", or raise "maxSize".',
        });
      }
      const chosen = new Set(components.flatMap((edges) => solve(edges, k)).map(({ at }) => at));
      return filterEntries(weights, (at) => chosen.has(at));
    },
  };
}

function componentsOf(weights: SparseMatrix): Edge[][] {
  const { rows, columns, indices, values } = weights;
  const rowOf = entryRows(weights);
  const parents = Int32Array.from({ length: rows + columns }, (_, node) => node);
  const rootOf = (start: number): number => {
    let node = start;
    for (; parents[node] !== node; node = parents[node]) parents[node] = parents[parents[node]];
    return node;
  };
  const positive = [...values.keys()].filter((at) => values[at] > 0);
  for (const at of positive) parents[rootOf(rowOf[at])] = rootOf(rows + indices[at]);

  return [...groupBy(positive, (at) => rootOf(rowOf[at])).values()].map((members) => {
    // The libraries' tolerances are absolute.
    const heaviest = members.reduce((weight, at) => Math.max(weight, values[at]), 0);
    return members.map((at) => ({ row: rowOf[at], column: indices[at], weight: values[at] / heaviest, at }));
  });
}

export function groupBy<T>(items: readonly T[], keyOf: (item: T) => number): Map<number, T[]> {
  const groups = new Map<number, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group === undefined) groups.set(keyOf(item), [item]);
    else group.push(item);
  }
  return groups;
}
