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

function precedes(a: Point, b: Point): boolean {
  return a.source <= b.source && a.target <= b.target;
}
