import type { DenseMatrix } from '@isogloss/core';
import { rowView } from './scoring.js';

/**
 * A hub scores high with many documents. Its crowding is its mean score with its nearest neighbours in a
 * background of the other language, and a share of that is taken off its scores (CSLS; Conneau et al., 2018).
 */
export type Hubness = {
  readonly neighbours: number;
  /** The share that is taken off. 0 turns the correction off. */
  readonly strength: number;
  /** The least crowding. Without it, a document that resembles nothing would gain on all others. */
  readonly floor: number;
};

/** As published, for where no known pairs can tune it. */
export const CSLS: Hubness = { neighbours: 10, strength: 0.5, floor: -Number.MAX_VALUE };

export const NO_HUBNESS: Hubness = { neighbours: 1, strength: 0, floor: 0 };

/** A document's best scores against the background. */
export interface Crowd {
  /** The sum of the best `neighbours` scores. */
  readonly sum: number;
  /** The next best, which moves up when one of them is left out. */
  readonly next: number;
}

/** Ten neighbours, or fewer where ten would be much of the background. */
export function neighboursFor(backgroundSize: number): number {
  return Math.max(1, Math.min(CSLS.neighbours, Math.floor(backgroundSize / 4)));
}

/** The crowd of each row of documents × background. `skip` names a column that a row must not count. */
export function crowdsOf(scores: DenseMatrix, neighbours: number, skip?: (row: number) => number): Crowd[] {
  const best = new Float64Array(neighbours + 1);
  return Array.from({ length: scores.rows }, (_, row) => {
    const [values, skipped] = [rowView(scores, row), skip?.(row)];
    best.fill(Number.NEGATIVE_INFINITY);
    for (let column = 0; column < values.length; column++) {
      const value = values[column];
      if (value <= best[neighbours] || column === skipped) continue;
      let slot = neighbours;
      for (; slot > 0 && best[slot - 1] < value; slot--) best[slot] = best[slot - 1];
      best[slot] = value;
    }
    // A background that is too small is made up with its lowest score.
    const lowest = best.findLast(Number.isFinite) ?? 0;
    const sum = best.subarray(0, neighbours).reduce((total, value) => total + Math.max(value, lowest), 0);
    return { sum, next: lowest };
  });
}

/** `own` is the score of the pair being judged, when its other half is in the background and must not count. */
export function crowding({ sum, next }: Crowd, { neighbours, floor }: Hubness, own = next): number {
  return Math.max(floor, (sum - Math.max(0, own - next)) / neighbours);
}
