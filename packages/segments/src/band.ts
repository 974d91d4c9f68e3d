import type { Sides } from '@isogloss/core';

/** A place between sentences on each side: the numbers of sentences before it. */
export type Point = Sides<number>;

/** The points that a path may visit: in row i, the columns from `from[i]` to `to[i]`. Both only ever grow. */
export interface Band {
  readonly from: Int32Array;
  readonly to: Int32Array;
  /** Point (i, j) is cell `starts[i] + j − from[i]`. The last entry is the number of cells. */
  readonly starts: Int32Array;
}

/**
 * The points near a rising line through `guide`, which runs from (0, 0) to the far corner. Between two of its points
 * the band holds their whole rectangle if one side of that is short, since a long gap may lie anywhere in it.
 */
export function bandAround(guide: readonly Point[], margin: number): Band {
  const { source: rows, target: columns } = guide[guide.length - 1];
  const lows = new Int32Array(rows + 1).fill(columns);
  const highs = new Int32Array(rows + 1);
  for (let at = 1; at < guide.length; at++) {
    const [start, end] = [guide[at - 1], guide[at]];
    const [height, width] = [end.source - start.source, end.target - start.target];
    const slack = Math.min(height, width) <= 4 * margin ? height + 1 : 1;
    const columnAt = (down: number): number =>
      start.target + Math.min(width, Math.max(0, (down * width) / Math.max(1, height)));
    for (let down = 0; down <= height; down++) {
      const row = start.source + down;
      lows[row] = Math.min(lows[row], Math.floor(columnAt(down - slack)));
      highs[row] = Math.max(highs[row], Math.ceil(columnAt(down + slack)));
    }
  }
  return bandOf(
    lows.map((_, row) => Math.max(0, lows[Math.max(0, row - margin)] - margin)),
    highs.map((_, row) => Math.min(columns, highs[Math.min(rows, row + margin)] + margin) + 1),
  );
}

export function transposed({ from, to }: Band): Band {
  const columns = to[to.length - 1];
  const [first, last] = [new Int32Array(columns), new Int32Array(columns)];
  for (let [column, low, high] = [0, 0, 0]; column < columns; column++) {
    while (to[low] <= column) low++;
    while (high < from.length && from[high] <= column) high++;
    first[column] = low;
    last[column] = high;
  }
  return bandOf(first, last);
}

/** Whether a path comes so near an edge that a better one may lie outside. */
export function isCramped({ from, to }: Band, path: readonly Point[], room: number): boolean {
  const [rows, columns] = [from.length - 1, to[to.length - 1] - 1];
  return path.some(
    ({ source, target }) =>
      Math.max(0, target - room) < from[Math.min(rows, source + room)] ||
      Math.min(columns, target + room) >= to[Math.max(0, source - room)],
  );
}

function bandOf(from: Int32Array, to: Int32Array): Band {
  const starts = new Int32Array(from.length + 1);
  for (let row = 0; row < from.length; row++) starts[row + 1] = starts[row] + to[row] - from[row];
  return { from, to, starts };
}
