import type { Matrix } from '@isogloss/core';
import { SparseBuilder } from '@isogloss/linalg';

/** Entry (i, j) of the matrix joins node `firstRow` + i with node `firstColumn` + j. */
export interface Links {
  readonly matrix: Matrix | undefined;
  readonly firstRow?: number;
  readonly firstColumn?: number;
}

/** The nodes of each component, ascending. A matrix that is dense, or full for want of a mask, keeps all nodes together. */
export function connectedComponents(nodes: number, links: readonly Links[]): Int32Array[] {
  const parents = new Int32Array(nodes).map((_, node) => node);
  const rootOf = (start: number): number => {
    let node = start;
    while (parents[node] !== node) {
      parents[node] = parents[parents[node]];
      node = parents[node];
    }
    return node;
  };
  for (const { matrix, firstRow = 0, firstColumn = 0 } of links) {
    if (matrix?.kind !== 'sparse') return [parents.map((_, node) => node)];
    for (let i = 0; i < matrix.rows; i++)
      for (let at = matrix.offsets[i]; at < matrix.offsets[i + 1]; at++) {
        const root = rootOf(firstRow + i);
        parents[rootOf(firstColumn + matrix.indices[at])] = root;
      }
  }
  const members = new Map<number, number[]>();
  for (let node = 0; node < nodes; node++) {
    const component = members.get(rootOf(node));
    if (component === undefined) members.set(rootOf(node), [node]);
    else component.push(node);
  }
  return Array.from(members.values(), (component) => Int32Array.from(component));
}

/** The block of one component, in time that goes with its own entries and not with the whole matrix. */
export function submatrix(matrix: Matrix, rows: Int32Array, columns: Int32Array): Matrix {
  if (matrix.kind === 'dense') return matrix;
  const positions = new Map(Array.from(columns, (column, position) => [column, position]));
  const block = new SparseBuilder(columns.length);
  for (const row of rows) {
    for (let at = matrix.offsets[row]; at < matrix.offsets[row + 1]; at++) {
      const position = positions.get(matrix.indices[at]);
      if (position !== undefined) block.add(position, matrix.values[at]);
    }
    block.endRow();
  }
  return block.build();
}
