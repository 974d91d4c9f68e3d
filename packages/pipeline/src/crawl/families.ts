import { bothSides, type Document, SIDES, type Sides } from '@isogloss/core';
import type { Match } from '../model/alignment.js';

/** For each original that has near-duplicates, itself and those. */
export type Families = Sides<ReadonlyMap<Document, readonly Document[]>>;

/** A pair below this probability leaves its documents free for another look. */
const SETTLED = 0.5;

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
): Promise<Match[]> {
  const closed = first.filter((match) => match.score >= SETTLED && !involvesFamily(match, families));
  const open = bothSides((side) => {
    const taken = new Set(closed.map((match) => match[side]));
    const members = originals[side].flatMap((original) =>
      taken.has(original)
        ? []
        : (families[side].get(original) ?? [original]).map((member) => [member, original] as const),
    );
    return new Map(members);
  });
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
    else if (involvesFamily(original, families)) second.push(match);
  }
  return oneToOne([...second, ...first.filter((match) => !replaced.has(match))]);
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
