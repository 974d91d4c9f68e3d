import type { Assignment, PairEvidence } from '@isogloss/alignment';
import { bothSides, type Sides } from '@isogloss/core';
import type { Pool } from './tidy/pool.js';

/** The links start with this many failures against them, so that a few that agree by chance show nothing. */
const PRIOR_FAILURES = 2;
const EM_STEPS = 20;

/**
 * Takes a site's `hreflang` links for a witness who is right a share h of the time: each multiplies the odds of its
 * pair by h / (1 − h). h is estimated by EM from the probabilities that the pairs have without them, so the links
 * count for nothing on a site whose texts do not bear out most of them.
 */
export function weighHreflang(first: Assignment, pools: Sides<Pool>): PairEvidence[] {
  const links = [...linkedRows(pools)].map(([source, targets]) =>
    first.candidatesOf(source).filter(({ target }) => targets.has(target)),
  );
  const odds = oddsOfHolding(links.map((pairs) => Math.max(0, ...pairs.map((pair) => pair.probability))));
  return odds > 1
    ? links.flat().map(({ source, target }) => ({ source, target, logRatio: Math.log(odds) }))
    : [];
}

function oddsOfHolding(probabilities: readonly number[]): number {
  let odds = 1;
  for (let step = 0; step < EM_STEPS; step++) {
    const held = probabilities.reduce((sum, p) => sum + (p * odds) / (p * odds + 1 - p), 0);
    odds = Math.max(1, held / (probabilities.length - held + PRIOR_FAILURES));
  }
  return odds;
}

/**
 * For each source, the targets with which it has an address in common. One that unlike pages share tells nothing,
 * such as that of the home page to which a site sends all that it has not translated.
 */
function linkedRows(pools: Sides<Pool>): Map<number, Set<number>> {
  const holders = bothSides((side) => holdersOf(pools[side]));
  const links = new Map<number, Set<number>>();
  for (const [address, sources] of holders.source) {
    const targets = holders.target.get(address) ?? [];
    if (!isOneFamily(sources, pools.source) || !isOneFamily(targets, pools.target)) continue;
    for (const source of sources) links.set(source, new Set([...(links.get(source) ?? []), ...targets]));
  }
  return links;
}

function holdersOf({ given }: Pool): Map<string, number[]> {
  const holders = new Map<string, number[]>();
  for (const [row, { web }] of given.entries())
    for (const address of web?.alternates ?? []) {
      const rows = holders.get(address) ?? [];
      if (rows.push(row) === 1) holders.set(address, rows);
    }
  return holders;
}

function isOneFamily(rows: readonly number[], { originals }: Pool): boolean {
  return rows.length > 0 && rows.every((row) => originals[row] === originals[rows[0]]);
}
