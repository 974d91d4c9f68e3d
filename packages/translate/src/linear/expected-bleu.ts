import { logBleuGradient, STATISTICS } from './bleu-statistics.js';

/** The translations of one sentence, row by row: their features, and their BLEU statistics. */
export interface Pool {
  readonly features: Float64Array;
  readonly statistics: Float64Array;
}

const STEPS = 60;
const PRIOR = 0.5;

/**
 * Minimum risk training (Smith and Eisner 2006): maximises ln BLEU of the statistics that are expected
 * under p ∝ exp(w · f). It is smooth where the error count is not, and so overfits a small set less.
 * A Gaussian prior around `prior`, in units of each feature's spread, gives way as the set grows.
 */
export function maximiseExpectedBleu(
  pools: readonly Pool[],
  start: readonly number[],
  prior: readonly number[],
): number[] {
  const spreads = spreadsOf(pools, start.length);
  const weights = [...start];
  // Rprop (Riedmiller and Braun 1993): each weight's step grows until its gradient changes sign.
  const steps = spreads.map((spread) => (spread > 0 ? 0.05 / spread : 0));
  const signs = weights.map(() => 0);
  for (let step = 0; step < STEPS; step++) {
    for (const [k, slope] of gradientAt(pools, weights).entries()) {
      const pull = (PRIOR * spreads[k] ** 2 * (weights[k] - prior[k])) / pools.length;
      const sign = Math.sign(slope - pull);
      const turned = sign * signs[k] < 0;
      steps[k] *= turned ? 0.5 : 1.2;
      signs[k] = turned ? 0 : sign;
      weights[k] += signs[k] * steps[k];
    }
  }
  return weights;
}

/** ∂ ln BLEU(Σ E[s]) / ∂w = Σ Cov(g · s, f), where g is the gradient of ln BLEU. */
export function gradientAt(pools: readonly Pool[], weights: readonly number[]): number[] {
  const chances = pools.map(({ features }) => softmax(times(features, weights)));
  const expected = new Array<number>(STATISTICS).fill(0);
  for (const [d, { statistics }] of pools.entries()) addRows(expected, statistics, chances[d]);
  const slopes = logBleuGradient(expected);

  const gradient = weights.map(() => 0);
  for (const [d, { features, statistics }] of pools.entries()) {
    const gains = times(statistics, slopes);
    const mean = gains.reduce((sum, gain, row) => sum + chances[d][row] * gain, 0);
    addRows(
      gradient,
      features,
      gains.map((gain, row) => chances[d][row] * (gain - mean)),
    );
  }
  return gradient;
}

/** How much each feature differs among the translations of one sentence, as a standard deviation. */
function spreadsOf(pools: readonly Pool[], width: number): number[] {
  return Array.from({ length: width }, (_, k) => {
    let variance = 0;
    for (const { features } of pools) {
      const rows = features.length / width;
      let [sum, squares] = [0, 0];
      for (let at = k; at < features.length; at += width) {
        sum += features[at] - features[k];
        squares += (features[at] - features[k]) ** 2;
      }
      variance += (squares / rows - (sum / rows) ** 2) / pools.length;
    }
    return variance > 1e-12 ? Math.sqrt(variance) : 0;
  });
}

function softmax(scores: readonly number[]): number[] {
  const top = scores.reduce((most, score) => Math.max(most, score));
  const odds = scores.map((score) => Math.exp(score - top));
  const total = odds.reduce((sum, value) => sum + value);
  return odds.map((value) => value / total);
}

function times(rows: Float64Array, vector: readonly number[]): number[] {
  const products: number[] = [];
  for (let start = 0; start < rows.length; start += vector.length) {
    let sum = 0;
    for (let k = 0; k < vector.length; k++) sum += rows[start + k] * vector[k];
    products.push(sum);
  }
  return products;
}

function addRows(sums: number[], rows: Float64Array, factors: readonly number[]): void {
  for (let row = 0; row < factors.length; row++) {
    for (let k = 0; k < sums.length; k++) sums[k] += factors[row] * rows[row * sums.length + k];
  }
}
