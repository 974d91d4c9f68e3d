import type { Sides } from '@isogloss/core';

/** A source position and a target position. */
export type WordLink = readonly [source: number, target: number];

export const SYMMETRIZATIONS = ['grow-diag-final-and', 'grow-diag', 'intersection', 'union'] as const;
export type Symmetrization = (typeof SYMMETRIZATIONS)[number];

/**
 * Merges two one-way alignments (Koehn et al. 2003). Each gives, for every word of its side, the
 * position of its mate, or −1. The links come by source position, then target position.
 */
export function symmetrize(mates: Sides<readonly number[]>, method: Symmetrization): WordLink[] {
  const agreed = ([i, j]: WordLink): boolean => mates.source[i] === j && mates.target[j] === i;
  const union = [
    ...mates.target.map((i, j): WordLink => [i, j]),
    ...mates.source.map((j, i): WordLink => [i, j]).filter((link) => !agreed(link)),
  ].filter(([i, j]) => i >= 0 && j >= 0);
  const links = method === 'union' ? union : union.filter(agreed);
  const [sources, targets] = [new Set(links.map(([i]) => i)), new Set(links.map(([, j]) => j))];

  /** Adds the links of the union that pass, and tells whether there were any. */
  const addWhere = (passes: (link: WordLink) => boolean): boolean => {
    const before = links.length;
    for (const link of union) {
      if (!passes(link)) continue;
      links.push(link);
      sources.add(link[0]);
      targets.add(link[1]);
    }
    return links.length > before;
  };
  const grows =
    (steps: number) =>
    ([i, j]: WordLink): boolean =>
      !(sources.has(i) && targets.has(j)) && links.some(([k, l]) => (i - k) ** 2 + (j - l) ** 2 <= steps);

  let growing = method.startsWith('grow-diag');
  while (growing) growing = addWhere(grows(1)) || addWhere(grows(2));
  if (method === 'grow-diag-final-and') addWhere(([i, j]) => !sources.has(i) && !targets.has(j));
  return links.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}
