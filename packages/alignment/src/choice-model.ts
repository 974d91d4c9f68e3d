/** One right alternative, listed first, and its rivals. */
export interface ChoiceSet {
  /** alternatives × features, row after row. */
  readonly features: Float64Array;
  /** Added to each alternative's utility: the log of how many it stands for. */
  readonly offsets?: Float64Array;
  /** How many such sets it stands for. */
  readonly count?: number;
}

/** A Gaussian prior on one coefficient, and the least value that it may take. */
export interface Coefficient {
  readonly centre: number;
  readonly precision: number;
  readonly least: number;
}

interface Expansion {
  loss: number;
  readonly gradient: Float64Array;
  readonly hessian: Float64Array;
}

const MAX_NEWTON_STEPS = 40;
/** An alternative with so small a part of the doubt is left out of the Hessian, which changes the steps but not where they end. */
const NEGLIGIBLE_SHARE = 5e-3;

/**
 * A conditional logit with bounds, by Newton's method: minimises Σ −log softmax(features · w)[right] plus
 * the priors. Logistic regression is the case of two alternatives, one with no features.
 */
export function fitChoices(
  sets: readonly ChoiceSet[],
  priors: readonly Coefficient[],
  start?: Float64Array,
): Float64Array {
  let weights = start ?? Float64Array.from(priors, ({ centre }) => centre);
  let here = expand(sets, priors, weights);
  for (let iteration = 0; iteration < MAX_NEWTON_STEPS; iteration++) {
    const step = boundedNewtonStep(here, weights, priors);
    const slope = step.reduce((sum, change, f) => sum + change * here.gradient[f], 0);
    if (slope > -1e-2) break;
    for (let length = 1; ; length /= 4) {
      if (length < 1e-9) return weights;
      const tried = weights.map((weight, f) => weight + length * step[f]);
      const there = expand(sets, priors, tried);
      if (!(there.loss <= here.loss + 1e-4 * length * slope)) continue;
      [weights, here] = [tried, there];
      break;
    }
  }
  return weights;
}

function expand(
  sets: readonly ChoiceSet[],
  priors: readonly Coefficient[],
  weights: Float64Array,
): Expansion {
  const width = weights.length;
  const total = { loss: 0, gradient: new Float64Array(width), hessian: new Float64Array(width * width) };
  for (const [f, { centre, precision }] of priors.entries()) {
    total.loss += (precision * (weights[f] - centre) ** 2) / 2;
    total.gradient[f] = precision * (weights[f] - centre);
    total.hessian[f * width + f] = precision;
  }
  const longest = sets.reduce((most, { features }) => Math.max(most, features.length / width), 0);
  const [shares, mean] = [new Float64Array(longest), new Float64Array(width)];
  for (const set of sets) addSet(total, set, weights, shares, mean);
  return total;
}

/** The gradient is E[x] − x_right and the Hessian Cov[x], under the softmax. The last two are scratch space. */
function addSet(
  total: Expansion,
  set: ChoiceSet,
  weights: Float64Array,
  shares: Float64Array,
  mean: Float64Array,
): void {
  const { features, offsets, count = 1 } = set;
  const width = weights.length;
  const size = features.length / width;
  let peak = Number.NEGATIVE_INFINITY;
  for (let a = 0; a < size; a++) {
    let utility = offsets === undefined ? 0 : offsets[a];
    for (let f = 0; f < width; f++) utility += weights[f] * features[a * width + f];
    shares[a] = utility;
    peak = Math.max(peak, utility);
  }
  const shortfall = peak - shares[0];
  let mass = 0;
  for (let a = 0; a < size; a++) {
    shares[a] = Math.exp(shares[a] - peak);
    mass += shares[a];
  }
  total.loss += count * (shortfall + Math.log(mass));
  mean.fill(0);
  for (let a = 0; a < size; a++) {
    const share = shares[a] / mass;
    for (let f = 0; f < width; f++) mean[f] += share * features[a * width + f];
  }
  for (let f = 0; f < width; f++) total.gradient[f] += count * (mean[f] - features[f]);
  for (let a = 0; a < size; a++) {
    const share = (count * shares[a]) / mass;
    if (shares[a] < NEGLIGIBLE_SHARE * (mass - 1)) continue;
    for (let f = 0; f < width; f++) {
      const scaled = share * (features[a * width + f] - mean[f]);
      for (let g = 0; g <= f; g++)
        total.hessian[f * width + g] += scaled * (features[a * width + g] - mean[g]);
    }
  }
}

/** Minimises the quadratic model within the bounds, a coordinate at a time. The Hessian is its lower half. */
function boundedNewtonStep(
  { gradient, hessian }: Expansion,
  weights: Float64Array,
  priors: readonly Coefficient[],
): Float64Array {
  const width = weights.length;
  const step = new Float64Array(width);
  for (let sweep = 0; sweep < 2000; sweep++) {
    for (let f = 0; f < width; f++) {
      let slope = gradient[f];
      for (let g = 0; g < width; g++) slope += hessian[Math.max(f, g) * width + Math.min(f, g)] * step[g];
      step[f] = Math.max(priors[f].least - weights[f], step[f] - slope / hessian[f * width + f]);
    }
  }
  return step;
}
