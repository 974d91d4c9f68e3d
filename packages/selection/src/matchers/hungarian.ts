import { definePlugin, z } from '@isogloss/core';
import { munkres } from 'munkres';
import { byComponents, type Edge, groupBy } from './components.js';

export const hungarian = definePlugin('matcher', {
  name: 'hungarian',
  description: 'The Hungarian algorithm, by munkres, for small problems',
  options: {
    maxSize: z
      .int()
      .min(1)
      .default(500)
      .describe('The longest side of the assignment table of a connected problem'),
  },
  create: ({ maxSize }) =>
    byComponents({
      name: 'hungarian',
      maxSize,
      sizeOf: ({ rowPlaces, columnPlaces, edges }, k) =>
        Math.max(rowPlaces, columnPlaces) + (k > 1 ? edges : 0),
      solve: (edges, k) => (k === 1 ? assignOnce(edges) : assignRepeatedly(edges, k)),
    }),
});

/** Each row, or column, once for every partner that it can take. */
function placesOf(edges: readonly Edge[], end: 'row' | 'column', k: number): number[] {
  return [...groupBy(edges, (edge) => edge[end])].flatMap(([node, own]) => own.slice(0, k).map(() => node));
}

function assignOnce(edges: readonly Edge[]): Edge[] {
  const columns = placesOf(edges, 'column', 1);
  const table = [...groupBy(edges, ({ row }) => row).values()].map((own) => {
    const byColumn = new Map(own.map((edge) => [edge.column, edge]));
    return columns.map((column) => byColumn.get(column));
  });
  const assigned = assign(table.map((cells) => cells.map((edge) => edge?.weight ?? 0)));
  return assigned.flatMap(([left, right]) => table[left][right] ?? []);
}

/**
 * With k copies of each word alone, one pair could be chosen twice. So each edge also gets a node on
 * either side. The two earn w by taking each other, or 2w by taking a copy of its row and of its column.
 *
 *                     column copies       edges
 *     row copies            0         w, if its row
 *     edges        w, if its column    w, if itself
 */
function assignRepeatedly(edges: readonly Edge[], k: number): Edge[] {
  const [rows, columns] = [placesOf(edges, 'row', k), placesOf(edges, 'column', k)];
  const table = [
    ...rows.map((row) => [
      ...columns.map(() => 0),
      ...edges.map((edge) => (edge.row === row ? edge.weight : 0)),
    ]),
    ...edges.map((edge) => [
      ...columns.map((column) => (edge.column === column ? edge.weight : 0)),
      ...edges.map((other) => (other === edge ? edge.weight : 0)),
    ]),
  ];
  const assigned = assign(table).filter(([left, right]) => table[left][right] > 0);
  const withRow = new Set(
    assigned.filter(([left]) => left < rows.length).map(([, right]) => right - columns.length),
  );
  const withColumn = new Set(
    assigned.filter(([, right]) => right < columns.length).map(([left]) => left - rows.length),
  );
  return edges.filter((_, edge) => withRow.has(edge) && withColumn.has(edge));
}

function assign(weights: number[][]): [number, number][] {
  return munkres(weights.map((row) => row.map((weight) => 1 - weight)));
}
