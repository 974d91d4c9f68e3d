import { type Calibration, logRatio } from './calibration.js';
import { quantiles } from './statistics.js';

/** The normal distribution of the mates' surprisal. That of non-mates is exponential, by definition. */
export interface Mates {
  readonly mean: number;
  readonly deviation: number;
}

/** What is expected before the job is seen. */
export interface Prior extends Mates {
  /** How many of the job's own mates that is worth. */
  readonly weight: number;
  /** Of the non-mates' tail. 0 is exponential; rare names that are shared by chance make it heavier. */
  readonly shape: number;
}

/** Where mates lie when nothing is known of them: as in a hard job, and with little weight. */
const UNKNOWN: Prior = { mean: 8.5, deviation: 2.5, weight: 5, shape: 0.11 };
/** Dev pairs measure the shape only roughly, so it is kept within what corpora have shown. */
const MOST_SHAPE = 0.12;
/** Dev pairs never quite resemble a job, so however many there were, they count as no more of its documents than this. */
export const MOST_WEIGHT = 200;

export function priorOf(calibration: Calibration, calibratedOn = MOST_WEIGHT): Prior {
  const { mateMargins } = calibration;
  if (mateMargins.length === 0) return UNKNOWN;
  // The non-mates beyond a margin are the mates beyond it, each over its likelihood ratio.
  let tail = 0;
  const surprisals = mateMargins.toReversed().map((margin) => {
    const share = Math.exp(-logRatio(calibration, margin)) / mateMargins.length;
    tail += share;
    return Math.max(0, -Math.log(tail - share / 2));
  });
  const shares = [0.16, 0.5, 0.84];
  const [[low, mean, high], margins] = [quantiles(surprisals, shares), quantiles(mateMargins, shares)];
  // In a generalised Pareto tail, d margin / d surprisal grows as exp(shape · surprisal).
  const growth = (margins[2] - margins[1]) / (high - mean) / ((margins[1] - margins[0]) / (mean - low));
  const deviation = Math.max(1, (high - low) / 2);
  const shape = Math.max(0, Math.min(MOST_SHAPE, Math.log(growth) / deviation || UNKNOWN.shape));
  return { mean, deviation, weight: Math.max(UNKNOWN.weight, Math.min(MOST_WEIGHT, calibratedOn)), shape };
}

/** ln of the mates' density over e^−t. Real mates trail off slowly, so the density is held level far above its mean. */
export function logRatioAt({ mean, deviation }: Mates, surprisal: number): number {
  const z = Math.min(deviation / 2, (surprisal - mean) / deviation);
  return surprisal - (z * z) / 2 - Math.log(deviation * Math.sqrt(2 * Math.PI));
}

/** The normal distribution function, by the logistic one that is within 0.01 of it. */
export function shareOfMatesBelow({ mean, deviation }: Mates, surprisal: number): number {
  return 1 / (1 + Math.exp((1.702 * (mean - surprisal)) / deviation));
}

/** The M step. `hidden` mates lie below `cutoff`, among no candidates, and count as a truncated normal. */
export function updateMates(
  mates: Mates,
  prior: Prior,
  surprisals: Float64Array,
  probabilities: Float64Array,
  { hidden, cutoff }: { readonly hidden: number; readonly cutoff: number },
): Mates {
  const z = (cutoff - mates.mean) / mates.deviation;
  // Of a standard normal below z: the mean is −λ with λ = φ(z)/Φ(z), and the deviation about 1/(2 − z).
  const density = Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);
  const mills = Math.max(-z, density / shareOfMatesBelow(mates, cutoff) || 0);
  const hiddenMean = mates.mean - mates.deviation * mills;
  const hiddenVariance = mates.deviation ** 2 / (2 + Math.max(0, -z)) ** 2;
  const total = (term: (surprisal: number) => number): number => {
    let sum = hidden * term(hiddenMean);
    for (let edge = 0; edge < surprisals.length; edge++) sum += probabilities[edge] * term(surprisals[edge]);
    return sum;
  };
  const count = total(() => 1);
  const mean = (total((surprisal) => surprisal) + prior.weight * prior.mean) / (count + prior.weight);
  const scatter = total((surprisal) => (surprisal - mean) ** 2) + hidden * hiddenVariance;
  const { weight } = prior;
  return { mean, deviation: Math.sqrt((scatter + weight * prior.deviation ** 2) / (count + weight)) };
}
