import { largest } from './largest.js';
import { sum } from './statistics.js';

/** How many peaks the scale that is known beforehand counts for. */
const PRIOR_PEAKS = 3;

export interface Tail {
  /** All pairs of the job, candidates or not. */
  readonly pairs: number;
  /** How many non-mates' margins to fit. */
  readonly peaks: number;
  /** The scale, as far as it is known beforehand. */
  readonly unit: number;
  readonly shape: number;
}

/**
 * The surprisal of a margin: −ln of the share of non-mates that reach it. The highest margins, each weighted by
 * its chance of being a non-mate's, are fitted with a generalised Pareto tail (peaks over a threshold).
 */
export function fitSurprisal(
  margins: Float64Array,
  probabilities: Float64Array,
  { pairs, peaks, unit, shape: knownShape }: Tail,
): (margin: number) => number {
  const order = largest(margins, Math.ceil(peaks + sum(probabilities) + 1));
  let [count, taken] = [0, 0];
  while (count < peaks && taken < order.length - 1) count += 1 - probabilities[order[taken++]];
  const threshold = margins[order[taken]] ?? 0;
  // A scale that few peaks have measured is uncertain, which makes the predictive tail heavier (Lomax).
  const shape = knownShape + 2 / (count + 1);
  let scale = unit;
  for (let step = 0; step < 6; step++) {
    let total = (PRIOR_PEAKS * unit) / scale;
    for (const edge of order.slice(0, taken)) {
      const excess = margins[edge] - threshold;
      total += ((1 - probabilities[edge]) * (1 + shape) * excess) / (scale + shape * excess);
    }
    scale *= total / (count + PRIOR_PEAKS);
  }
  const atThreshold = Math.log((pairs + 1) / (count + 1));
  return (margin) => {
    const excess = (margin - threshold) / scale;
    return atThreshold + (excess < 0 ? excess : Math.log1p(shape * excess) / shape);
  };
}
