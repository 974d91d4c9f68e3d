import { FAULTS, PRIOR_UNITS } from './faults.js';
import { fitLogistic, type Labelled, logOdds } from './logistic.js';

/** For each fault, the weights that give ln P(fault | features) − ln P(sound | features). */
export type FaultOdds = readonly (readonly number[])[];

const RIDGE = 2;
const ROUNDS = 3;

/** The probability of each fault. What is left over is that of being sound. */
export function faultProbabilities(odds: FaultOdds, features: readonly number[]): number[] {
  const ratios = odds.map((weights) => Math.exp(Math.min(logOdds(weights, features), 50)));
  const total = ratios.reduce((sum, ratio) => sum + ratio, 1);
  return ratios.map((ratio) => ratio / total);
}

/**
 * EM. A regression between equal weights of sound and spoilt units gives a likelihood ratio. With the shares of the
 * faults it gives each unit's probability of being sound, which is its weight, and its spoilt copies', in the next round.
 */
export function learnOdds(cases: readonly { features: number[]; at: number; fault: number }[]): FaultOdds {
  const real = cases.filter(({ fault }) => fault < 0);
  const size = Math.max(real[0]?.features.length ?? 0, ...FAULTS.map(({ prior }) => prior.length));
  const priors = FAULTS.map(({ prior }) => Array.from({ length: size }, (_, at) => prior[at] ?? 0));
  const soundness = new Map(real.map(({ at }) => [at, 1]));
  let shares = FAULTS.map(({ share }) => share);
  let ratios = priors;
  const oddsNow = (): FaultOdds => {
    const sound = shares.reduce((left, share) => left - share, 1);
    return ratios.map(([bias, ...rest], fault) => [bias + Math.log(shares[fault] / sound), ...rest]);
  };
  for (let round = 0; round < ROUNDS; round++) {
    ratios = priors.map((prior, kind) => {
      const spoilt = new Set(cases.filter(({ fault }) => fault === kind).map(({ at }) => at));
      const labelled = cases
        .filter(({ fault, at }) => (fault === kind || fault < 0) && spoilt.has(at))
        .map(
          ({ features, fault, at }): Labelled => ({
            features,
            isPositive: fault === kind,
            weight: soundness.get(at) ?? 1,
          }),
        );
      return fitLogistic(labelled, prior, RIDGE, ratios[kind]);
    });
    const odds = oddsNow();
    const counts = FAULTS.map(({ share }) => share * PRIOR_UNITS);
    for (const { features, at } of real) {
      const probabilities = faultProbabilities(odds, features);
      for (const [fault, probability] of probabilities.entries()) counts[fault] += probability;
      soundness.set(
        at,
        probabilities.reduce((left, probability) => left - probability, 1),
      );
    }
    shares = counts.map((count) => count / (real.length + PRIOR_UNITS));
  }
  return oddsNow();
}
