import { bothSides, type Document, SIDES, type Sides } from '@isogloss/core';
import { contentKey, sortByKey } from '../../inputs/documents.js';
import { type Match, RUNNERS_UP } from '../alignment.js';

/** For each original that has near-duplicates, itself and those. */
export type Families = Sides<ReadonlyMap<Document, readonly Document[]>>;

/** A pair below this probability leaves its documents free for another look. */
const SETTLED = 0.5;

/** So that a few near-duplicates do not make a large job run twice, only this many free documents join them. */
const MOST_FREE = 2048;

function largerSide({ source, target }: Sides<readonly Document[]>): number {
  return Math.max(source.length, target.length);
}

function involvesFamily(match: Sides<Document>, families: Families): boolean {
  return SIDES.some((side) => families[side].has(match[side]));
}

/**
 * Only originals take part in the first alignment, so that near-duplicates do not split a pair's probability.
 * This second one, of the matched families and all that is still free, says which members go together.
 * A pair from two matched families has the probability of their match.
 */
export async function matchMembers(
  first: readonly Match[],
  originals: Sides<readonly Document[]>,
  families: Families,
  align: (documents: Sides<readonly Document[]>) => Promise<readonly Match[]>,
  mostFree = MOST_FREE,
): Promise<Match[]> {
  const closed = first.filter((match) => match.score >= SETTLED && !involvesFamily(match, families));
  const free = bothSides((side) => {
    const taken = new Set(closed.map((match) => match[side]));
    return originals[side].filter((original) => !taken.has(original));
  });
  const nearest = nearestTo(families, free, first, mostFree);
  const open = bothSides((side) => {
    const members = nearest[side].flatMap((original) =>
      (families[side].get(original) ?? [original]).map((member) => [member, original] as const),
    );
    return new Map(members);
  });
  // A pair's prior odds are in inverse proportion to its pool, so those from a cut pool are too high by this.
  const cutBy = largerSide(free) / largerSide(nearest) || 1;
  const earlier = new Map(first.map((match) => [match.source, match]));
  const second: Match[] = [];
  const replaced = new Set<Match>();
  for (const match of await align(bothSides((side) => [...open[side].keys()]))) {
    const original = bothSides((side) => open[side].get(match[side]) as Document);
    const ofFamilies = earlier.get(original.source);
    if (ofFamilies?.target === original.target) {
      replaced.add(ofFamilies);
      second.push({ ...match, score: ofFamilies.score });
    }
    // Two documents that the first alignment weighed among all the others are not judged again in a smaller pool.
    else if (involvesFamily(original, families))
      second.push({ ...match, score: match.score / (match.score + cutBy * (1 - match.score)) });
  }
  return oneToOne([...second, ...first.filter((match) => !replaced.has(match))]);
}

/**
 * The families and the documents that came up with them in the first alignment. Up to `most` are made up from
 * the others, those with no match first.
 */
function nearestTo(
  families: Families,
  free: Sides<readonly Document[]>,
  first: readonly Match[],
  most: number,
): Sides<Document[]> {
  const near = first
    .flatMap((match) => [match, ...match.runnersUp.map(({ target }) => ({ source: match.source, target }))])
    .filter((pair) => involvesFamily(pair, families));
  // A source names only its first few targets, which will not hold the mates of a large family.
  const needsAllTargets = [...families.source.values()].some(({ length }) => length > RUNNERS_UP);
  return bothSides((side) => {
    if (side === 'target' && needsAllTargets) return [...free.target];
    const isFree = new Set(free[side]);
    const matched = new Set(first.map((match) => match[side]));
    const kept = new Set(
      [...families[side].keys(), ...near.map((pair) => pair[side])].filter((each) => isFree.has(each)),
    );
    const others = sortByKey(free[side], contentKey);
    for (const document of [...others.filter((each) => !matched.has(each)), ...others])
      if (kept.size < most) kept.add(document);
    return free[side].filter((document) => kept.has(document));
  });
}

function oneToOne(matches: Match[]): Match[] {
  const used = bothSides(() => new Set<Document>());
  return matches
    .sort((a, b) => b.score - a.score)
    .filter((match) => {
      if (SIDES.some((side) => used[side].has(match[side]))) return false;
      for (const side of SIDES) used[side].add(match[side]);
      return true;
    });
}
