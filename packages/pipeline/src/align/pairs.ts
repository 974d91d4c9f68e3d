import type { Assignment } from '@isogloss/alignment';
import { bothSides, type Document, SIDES, type Sides } from '@isogloss/core';
import { contentKey, sortByKey } from '../inputs/documents.js';
import { leftOver, type Match } from './alignment.js';
import type { Review } from './review.js';
import type { Pool } from './tidy/pool.js';

const RUNNERS_UP = 3;

/** From rows to the documents as they were given. Spare members of two paired families are paired as well. */
export function matchesOf({ links, candidatesOf }: Assignment, pools: Sides<Pool>, review: Review): Match[] {
  const matches = links.map(({ source, target, probability }) => ({
    source: pools.source.given[source],
    target: pools.target.given[target],
    score: probability,
    runnersUp: candidatesOf(source)
      .filter((other) => other.target !== target)
      .slice(0, RUNNERS_UP)
      .map((other) => ({ target: pools.target.given[other.target], score: other.probability })),
  }));
  const likely = links.filter(({ probability }) => probability >= 0.5);
  const taken = new Set(matches.slice(0, likely.length).flatMap(({ source, target }) => [source, target]));
  const isFree = (document: Document): boolean => !taken.has(document);
  const spare = likely.flatMap((link) => {
    const families = bothSides((side) => pools[side].families.get(pools[side].originals[link[side]]) ?? []);
    const pairs = pairInOrder(
      bothSides((side) => families[side].filter(isFree)),
      review,
      link.probability,
    );
    for (const pair of pairs) for (const side of SIDES) taken.add(pair[side]);
    return pairs;
  });
  return [
    ...matches.filter(({ source, target }, at) => at < likely.length || (isFree(source) && isFree(target))),
    ...spare,
  ];
}

/** For a job in which all have mates: documents that got no candidate are paired among themselves, with the score 0. */
export function pairTheRest(
  documents: Sides<readonly Document[]>,
  found: readonly Match[],
  review: Review,
): Match[] {
  const rest = leftOver(documents, found);
  return pairInOrder(
    bothSides((side) => sortByKey(rest[side], contentKey)),
    review,
    0,
  );
}

function pairInOrder(documents: Sides<readonly Document[]>, review: Review, score: number): Match[] {
  const free = documents.target.toReversed();
  return documents.source.flatMap((source) => {
    const at = free.findLastIndex((target) => !review.isRejected(source, target));
    return at < 0 ? [] : [{ source, target: free.splice(at, 1)[0], score, runnersUp: [] }];
  });
}
