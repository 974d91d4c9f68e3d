import { definePlugin, type SparseMatrix } from '@isogloss/core';
import { PriorityQueue } from '@isogloss/linalg';
import { entryRows, filterEntries } from '../entries.js';
import { checkMatching } from './check.js';

export const flow = definePlugin('matcher', {
  name: 'flow',
  description: 'Shortest augmenting paths on the sparse graph, for problems of any size',
  create: () => ({
    match(weights, k) {
      checkMatching(weights, k);
      const network = new Network(weights, k);
      for (let row = 0; row < weights.rows; row++) network.admit(row);
      return filterEntries(weights, (edge) => network.chosen[edge] === 1);
    },
  }),
});

const NONE = -1;

/**
 * Minimum-cost flow by successive shortest paths. Each row sends k units, each through an edge to a
 * column or to nowhere. The duals, a profit u ≥ 0 for a row and a price p ≥ 0 for a column, keep
 *
 *     u + p ≥ w on an edge that is not chosen,    p = 0 for a column with room,
 *     u + p ≤ w on a chosen edge,                 u = 0 for a row that sends a unit nowhere,
 *
 * which proves the matching optimal, and leaves no negative cost for Dijkstra's search.
 * Rows are the nodes 0 to rows − 1, and the columns follow them.
 */
class Network {
  readonly chosen: Uint8Array;
  private readonly weights: SparseMatrix;
  private readonly k: number;
  private readonly rowOf: Int32Array;
  private readonly duals: Float64Array;
  /** For each column, the chosen edges. */
  private readonly held: number[][];

  private readonly queue = new PriorityQueue<number>();
  private readonly distances: Float64Array;
  private readonly cameBy: Int32Array;
  private readonly reached: number[] = [];
  /** Where the shortest path so far ends: at a column with room, or at a row that gives up a unit. */
  private end = NONE;
  private shortest = 0;

  constructor(weights: SparseMatrix, k: number) {
    const nodes = weights.rows + weights.columns;
    this.weights = weights;
    this.k = k;
    this.chosen = new Uint8Array(weights.values.length);
    this.rowOf = entryRows(weights);
    this.duals = new Float64Array(nodes);
    this.held = Array.from({ length: weights.columns }, () => []);
    this.distances = new Float64Array(nodes).fill(Number.POSITIVE_INFINITY);
    this.cameBy = new Int32Array(nodes);
  }

  /** Extends an optimal matching of the earlier rows to this one. */
  admit(row: number): void {
    const { rows, offsets, indices, values } = this.weights;
    for (let edge = offsets[row]; edge < offsets[row + 1]; edge++) {
      this.duals[row] = Math.max(this.duals[row], values[edge] - this.duals[rows + indices[edge]]);
    }
    for (let unit = 0; unit < this.k && this.duals[row] > 0; unit++) {
      this.search(row);
      this.updateDuals();
      this.flipPath(row);
    }
  }

  private search(start: number): void {
    const { queue, distances } = this;
    queue.clear();
    this.shortest = Number.POSITIVE_INFINITY;
    this.reach(start, 0, NONE);
    while (queue.leastKey() < this.shortest) {
      const distance = queue.leastKey();
      const node = queue.pop() as number;
      if (distance > distances[node]) continue;
      if (node < this.weights.rows) this.leaveRow(node, distance);
      else this.leaveColumn(node, distance);
    }
  }

  /** Forwards along the edges that are not chosen, at a cost of u + p − w. */
  private leaveRow(row: number, distance: number): void {
    const { rows, offsets, indices, values } = this.weights;
    const { duals, distances, chosen } = this;
    const base = distance + duals[row];
    for (let edge = offsets[row], last = offsets[row + 1]; edge < last; edge++) {
      const node = rows + indices[edge];
      const length = base + duals[node] - values[edge];
      if (length >= this.shortest || length >= distances[node] || chosen[edge] === 1) continue;
      // Rounding may leave a cost just below zero.
      if (values[edge] > 0 && distance < distances[node]) this.reach(node, Math.max(distance, length), edge);
    }
  }

  /** Backwards along the chosen edges, at a cost of w − u − p. */
  private leaveColumn(node: number, distance: number): void {
    const { rows, values } = this.weights;
    for (const edge of this.held[node - rows]) {
      const row = this.rowOf[edge];
      const length = distance + Math.max(0, values[edge] - this.duals[row] - this.duals[node]);
      if (length < this.shortest && length < this.distances[row]) this.reach(row, length, edge);
    }
  }

  private reach(node: number, distance: number, edge: number): void {
    const { rows } = this.weights;
    if (this.distances[node] === Number.POSITIVE_INFINITY) this.reached.push(node);
    this.distances[node] = distance;
    this.cameBy[node] = edge;
    this.queue.push(distance, node);
    if (node >= rows && this.held[node - rows].length === this.k) return;
    if (distance + this.duals[node] < this.shortest) {
      this.shortest = distance + this.duals[node];
      this.end = node;
    }
  }

  private updateDuals(): void {
    const { duals, distances } = this;
    for (const node of this.reached) {
      const gain = Math.max(0, this.shortest - distances[node]);
      duals[node] = node < this.weights.rows ? Math.max(0, duals[node] - gain) : duals[node] + gain;
      distances[node] = Number.POSITIVE_INFINITY;
    }
    this.reached.length = 0;
  }

  private flipPath(start: number): void {
    const { rows, indices } = this.weights;
    for (let node = this.end; node !== start; ) {
      const edge = this.cameBy[node];
      const held = this.held[indices[edge]];
      if (node >= rows) held.push(edge);
      else held.splice(held.indexOf(edge), 1);
      this.chosen[edge] ^= 1;
      node = node >= rows ? this.rowOf[edge] : rows + indices[edge];
    }
  }
}
