import type { Sides } from '@isogloss/core';
import type { WordLink } from './symmetrize.js';

/** A source span and a target span, each from its start to just before its end. */
export interface PhrasePair {
  readonly start: Sides<number>;
  readonly end: Sides<number>;
  /** Whether the nearest linked source word before it is translated after it. */
  readonly movesEarlier: boolean;
  /** Whether the nearest linked source word after it is translated before it. */
  readonly movesLater: boolean;
}

/**
 * Every pair of spans that holds a link, and that no link leaves (Och and Ney 2004).
 * The links must come by source position.
 */
export function* extractPhrases(
  links: readonly WordLink[],
  lengths: Sides<number>,
  maxLength: number,
): Generator<PhrasePair> {
  const linked = new Set(links.map(([, j]) => j));
  const isFree = (j: number): boolean => j >= 0 && j < lengths.target && !linked.has(j);

  for (let from = 0; from < lengths.source; from++) {
    const first = links.findIndex(([i]) => i >= from);
    if (first < 0) return;
    let [next, low, high] = [first, lengths.target, 0];
    for (let to = from + 1; to <= Math.min(lengths.source, from + maxLength); to++) {
      for (; next < links.length && links[next][0] < to; next++) {
        low = Math.min(low, links[next][1]);
        high = Math.max(high, links[next][1] + 1);
      }
      if (next === first || high - low > maxLength) continue;
      if (links.some(([i, j]) => j >= low && j < high && (i < from || i >= to))) continue;
      const movesEarlier = first > 0 && links[first - 1][1] >= high;
      const movesLater = next < links.length && links[next][1] < low;

      for (let start = low; start === low || isFree(start); start--) {
        for (let end = high; end - start <= maxLength && (end === high || isFree(end - 1)); end++) {
          yield {
            start: { source: from, target: start },
            end: { source: to, target: end },
            movesEarlier,
            movesLater,
          };
        }
      }
    }
  }
}
