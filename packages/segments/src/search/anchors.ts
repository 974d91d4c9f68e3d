import type { Side, Sides } from '@isogloss/core';
import type { Point, Text } from '../model/bitext.js';
import type { Lexicon } from '../model/lexicon.js';
import { ONE } from '../model/model1.js';
import { countWhile } from '../sorted.js';
import type { Rectangle } from './band.js';

/**
 * A rough course through a long stretch. Where a term and its usual translation are in equally many pieces on both
 * sides, these are paired in order. The longest rising chain of such pairs is kept.
 */
export function findAnchors(texts: Sides<Text>, { from, to }: Rectangle, lexicon: Lexicon): Point[] {
  const piecesByTerm = (side: Side): Map<number, number[]> => {
    const { offsets, terms } = texts[side];
    const found = new Map<number, number[]>();
    for (let piece = from[side]; piece < to[side]; piece++) {
      for (const term of terms.subarray(offsets[piece], offsets[piece + 1])) {
        const pieces = found.get(term);
        if (pieces === undefined) found.set(term, [piece]);
        else if (pieces.at(-1) !== piece) pieces.push(piece);
      }
    }
    return found;
  };
  const targets = piecesByTerm('target');
  const points = [...piecesByTerm('source')].flatMap(([term, pieces]) => {
    const mates = targets.get(usualTranslation(term, lexicon));
    return mates?.length === pieces.length ? pieces.map((source, at) => ({ source, target: mates[at] })) : [];
  });
  const chain = longestChain(points);
  // Among n random points, the longest chain has about 2√n.
  return chain.length > 3 * Math.sqrt(points.length) ? chain : [];
}

/** The one that has over half of the term's counts, and at least one of its own; or else the term itself. */
function usualTranslation(
  term: number,
  { rows, targets, counts, seeds, occurrences, seeded }: Lexicon,
): number {
  const least = Math.max(ONE, (occurrences.source[term] + seeded.source[term]) / 2);
  for (let entry = rows[term]; entry < rows[term + 1]; entry++)
    if (counts[entry] + seeds.source[entry] > least) return targets[entry];
  return term;
}

/** Patience sorting, in time n log n. */
function longestChain(points: Point[]): Point[] {
  points.sort((a, b) => a.source - b.source || b.target - a.target);
  const ends: number[] = [];
  const previous = points.map(({ target }, at) => {
    const length = countWhile(ends.length, (k) => points[ends[k]].target < target);
    ends[length] = at;
    return length === 0 ? -1 : ends[length - 1];
  });
  const chain: Point[] = [];
  for (let at = ends.at(-1) ?? -1; at >= 0; at = previous[at]) chain.push(points[at]);
  return chain.reverse();
}
