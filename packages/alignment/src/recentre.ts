import { type Calibration, logRatio } from './calibration.js';
import { type Candidates, marginsOf } from './candidates.js';
import type { Hubness } from './hubness.js';

/** The band of ratios, as shares of the pool's size: high enough to be among the candidates, too low to be mates. */
const BAND = [1 / 100, 1 / 4];
/** A small pool says little, so this many pairs at the top of the band are added on both sides. */
const PRIOR_PAIRS = 10;
const MOST_SHIFT = 0.7;
/** The shortfall is larger above the band than in it. Chosen on the dev pools of three corpora. */
const BEYOND_BAND = 0.15;

/**
 * Shifts a calibration to fit a job. Over all non-mates, the ratios within a band average out to the share of
 * mates in that band. A job departs from that, as when mates add to their rivals' crowding, and a shortfall of
 * a third is enough to make a pool full of mates look as if it had none.
 */
export function recentre(calibration: Calibration, candidates: Candidates, hubness: Hubness): Calibration {
  const [sources, targets] = [candidates.lists.length, candidates.target.crowds.length];
  const [low, high] = BAND.map((share) => Math.log(share * Math.max(sources, targets)));
  let observed = 0;
  for (const list of marginsOf(candidates, hubness, calibration.crowdingShare)) {
    for (const margin of list) {
      const value = logRatio(calibration, margin);
      if (value >= low && value < high) observed += Math.exp(value);
    }
  }
  const expected = sources * targets * shareWithin(calibration, low, high);
  const prior = PRIOR_PAIRS * Math.exp(high);
  const shift = BEYOND_BAND + Math.log((expected + prior) / (observed + prior));
  return {
    ...calibration,
    intercept: calibration.intercept + Math.max(-MOST_SHIFT, Math.min(MOST_SHIFT, shift)),
  };
}

/** The share of mates whose log ratio lies between two bounds, spread evenly between their quantiles. */
function shareWithin(calibration: Calibration, low: number, high: number): number {
  const quantiles = calibration.mateMargins.map((margin) => logRatio(calibration, margin));
  const overlaps = quantiles.slice(1).map((to, step) => {
    const from = quantiles[step];
    return Math.max(0, Math.min(to, high) - Math.max(from, low)) / (to - from || 1);
  });
  return overlaps.reduce((sum, overlap) => sum + overlap, 0) / overlaps.length;
}
