import type { Calibration, Hubness, LazyCandidates } from '@isogloss/alignment';
import type { Sides } from '@isogloss/core';
import type { Scorer } from '../../model/scorer.js';

/** A job's candidate pairs, and what is known beforehand about their scores. */
export interface Scored {
  readonly candidates: LazyCandidates;
  readonly hubness: Hubness;
  readonly calibration: Calibration;
  readonly calibratedOn?: number;
  readonly modelFits?: boolean;
  /** A model for other documents, given the job's final pairs. */
  scorerFrom(links: readonly (Sides<number> & { readonly probability: number })[]): Scorer | undefined;
}
