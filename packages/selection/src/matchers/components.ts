import { IsoglossError, type Matcher, type SparseMatrix } from '@isogloss/core';
import { entryRows, filterEntries } from '../entries.js';
import { checkMatching } from './check.js';
import { type Ends, type Extent, Forest } from './forest.js';

export interface Edge extends Ends {
  /** Above 0, and at most 1 within a component. */
  readonly weight: number;
  /** Its position among the entries of the matrix. */
  readonly at: number;
}

/** A method that holds its problem in a dense table, and so suits small ones alone. */
export interface DenseMethod {
  readonly name: string;
  readonly maxSize: number;
  /** What `maxSize` bounds. */
  sizeOf(extent: Extent, k: number): number;
  solve(edges: readonly Edge[], k: number): Edge[];
}

/** Solves each connected component by itself, after checking that none is too large. */
export function byComponents({ name, maxSize, sizeOf, solve }: DenseMethod): Matcher {
  return {
    match(weights, k) {
      checkMatching(weights, k);
      const forest = new Forest(weights, k);
      const edges = k > 0 ? edgesOf(weights) : [];
      const largest = edges.reduce((size, edge) => Math.max(size, sizeOf(forest.add(edge), k)), 0);
      if (largest > maxSize) {
        const problem = `The matcher "${name}" met a connected problem of size ${largest}, and its limit is ${maxSize}.`;
        throw new IsoglossError('limit', problem, {
          remedy:
            'Use the matcher "flow", which finds the same optimum, or fewer "candidates", or raise "maxSize".',
        });
      }
      const components = [...groupBy(edges, ({ row }) => forest.rootOf(row)).values()];
      const chosen = new Set(components.flatMap((own) => solve(scaled(own), k)).map(({ at }) => at));
      return filterEntries(weights, (at) => chosen.has(at));
    },
    thin(weights, k) {
      checkMatching(weights, k);
      const forest = new Forest(weights, k);
      const kept = new Set<number>();
      for (const edge of byPromise(edgesOf(weights), k)) {
        if (sizeOf(forest.extentWith(edge), k) > maxSize) continue;
        forest.add(edge);
        kept.add(edge.at);
      }
      return filterEntries(weights, (at) => kept.has(at));
    },
  };
}

function edgesOf(weights: SparseMatrix): Edge[] {
  return Array.from(entryRows(weights), (row, at) => ({
    row,
    column: weights.indices[at],
    weight: weights.values[at],
    at,
  })).filter(({ weight }) => weight > 0);
}

/** The libraries' tolerances are absolute. */
function scaled(edges: readonly Edge[]): Edge[] {
  const heaviest = edges.reduce((most, { weight }) => Math.max(most, weight), 0);
  return edges.map((edge) => ({ ...edge, weight: edge.weight / heaviest }));
}

/** First the greedy matching, which the optimum mostly shares, and then the rest, the heaviest first. */
function byPromise(edges: readonly Edge[], k: number): Edge[] {
  const [ofRow, ofColumn] = [new Map<number, number>(), new Map<number, number>()];
  const [greedy, rest]: Edge[][] = [[], []];
  for (const edge of edges.toSorted((a, b) => b.weight - a.weight)) {
    const [inRow, inColumn] = [ofRow.get(edge.row) ?? 0, ofColumn.get(edge.column) ?? 0];
    if (inRow < k && inColumn < k) {
      ofRow.set(edge.row, inRow + 1);
      ofColumn.set(edge.column, inColumn + 1);
      greedy.push(edge);
    } else rest.push(edge);
  }
  return greedy.concat(rest);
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
