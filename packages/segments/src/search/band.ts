import type { Sides } from '@isogloss/core';
import type { Point } from '../model/bitext.js';
import { lastAtMost } from '../sorted.js';

/** The points that a path may visit: in row i, the columns from `from[i]` up to `to[i]`. Both only ever grow. */
export interface Band {
  readonly from: Int32Array;
  readonly to: Int32Array;
  /** Point (i, j) is node `starts[i] + j − from[i]`. The last entry is the number of nodes. */
  readonly starts: Int32Array;
}

/** The points from one corner to the other. */
export type Rectangle = { readonly from: Point; readonly to: Point };

/** The narrowest band from (0, 0) to `corner` that holds the rectangles, each with a margin around it. */
export function bandCovering(rectangles: Iterable<Rectangle>, corner: Point, margin: Sides<number>): Band {
  const rows = corner.source + 1;
  const from = new Int32Array(rows).fill(corner.target, 1);
  const to = new Int32Array(rows).fill(corner.target + 1, rows - 1);
  for (const { from: start, to: end } of rectangles) {
    // Its two other corners are enough, since the edges only grow.
    const [top, bottom] = [
      Math.max(0, start.source - margin.source),
      Math.min(rows - 1, end.source + margin.source),
    ];
    from[bottom] = Math.min(from[bottom], Math.max(0, start.target - margin.target));
    to[top] = Math.max(to[top], Math.min(corner.target, end.target + margin.target) + 1);
  }
  for (let row = rows - 2; row >= 0; row--) from[row] = Math.min(from[row], from[row + 1]);
  const starts = new Int32Array(rows + 1);
  for (let row = 0; row < rows; row++) {
    to[row] = Math.max(to[row], to[row - 1] ?? 0, (from[row + 1] ?? 0) + 1);
    starts[row + 1] = starts[row] + to[row] - from[row];
  }
  return { from, to, starts };
}

/**
 * What is searched between two points of a path: their whole rectangle if one side of it is within twice `reach`,
 * since a long gap may lie anywhere in it, and otherwise what is within reach of its diagonal.
 */
export function* stretchBetween(from: Point, to: Point, reach: Sides<number>): Generator<Rectangle> {
  const [height, width] = [to.source - from.source, to.target - from.target];
  if (height <= 2 * reach.source || width <= 2 * reach.target) {
    yield { from, to };
    return;
  }
  for (let down = 0; down <= height; down++) {
    const point = { source: from.source + down, target: from.target + Math.round((down * width) / height) };
    yield columnAround(point, { from, to }, reach);
  }
}

/** The points within `reach` above and below one, inside a stretch. */
export function columnAround(
  { source, target }: Point,
  { from, to }: Rectangle,
  reach: Sides<number>,
): Rectangle {
  return {
    from: { source: Math.max(from.source, source - reach.source), target },
    to: { source: Math.min(to.source, source + reach.source), target },
  };
}

export function nodeOf({ from, to, starts }: Band, i: number, j: number): number {
  return j < from[i] || j >= to[i] ? -1 : starts[i] + j - from[i];
}

export function pointOf({ from, starts }: Band, node: number): Point {
  const source = lastAtMost(starts, node);
  return { source, target: from[source] + node - starts[source] };
}
