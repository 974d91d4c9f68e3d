import { bothSides, SIDES, type Side } from '@isogloss/core';
import type { Bead, Point } from '../model/bitext.js';
import { countWhile } from '../sorted.js';

/**
 * A path of beads, the likeliest first. No two of probability over a half can conflict, so it has all of those, and a
 * lower threshold only ever adds pairs. `beads` are in the order of their ends.
 */
export function likeliestPath(beads: readonly Bead[]): Bead[] {
  const path: Bead[] = [];
  const rank = ({ probability }: Bead): number => Math.min(probability, 0.5 + Number.EPSILON);
  for (const bead of beads.toSorted((a, b) => rank(b) - rank(a))) {
    const at = countWhile(path.length, (k) => precedes(path[k].to, bead.from));
    if (at === path.length || precedes(bead.to, path[at].from)) path.splice(at, 0, bead);
  }
  return path;
}

/** The same where beads may cross, in the order of the source. */
export function likeliestMatching(beads: readonly Bead[]): Bead[] {
  const taken = bothSides(() => new Set<number>());
  const piecesOf = ({ from, to }: Bead, side: Side): number[] =>
    Array.from({ length: to[side] - from[side] }, (_, k) => from[side] + k);
  const matching: Bead[] = [];
  for (const bead of beads.toSorted((a, b) => b.probability - a.probability)) {
    if (SIDES.some((side) => piecesOf(bead, side).some((piece) => taken[side].has(piece)))) continue;
    for (const side of SIDES) for (const piece of piecesOf(bead, side)) taken[side].add(piece);
    matching.push(bead);
  }
  return matching.sort((a, b) => a.from.source - b.from.source);
}

function precedes(a: Point, b: Point): boolean {
  return a.source <= b.source && a.target <= b.target;
}
