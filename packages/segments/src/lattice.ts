import type { Band, Point } from './band.js';
import type { StepModel } from './step-model.js';
import { STEPS } from './steps.js';

/** A term this far below a sum, in log units, does not change it. */
const NEGLIGIBLE = 20;

/** A pair of runs of sentences, and the share of all paths' weight that goes through it. */
export type Bead = { readonly from: Point; readonly to: Point; readonly probability: number };

type Model = Pick<StepModel, 'allows' | 'logWeight' | 'count'>;

/** Forward–backward over the monotone paths in a band. Returns the path with the most pairs expected to be right. */
export function decode(band: Band, model: Model): Bead[] {
  const before = forward(band, model);
  const total = before[before.length - 1];
  const after = new Float64Array(before.length).fill(-Infinity);
  const gains = new Float64Array(before.length).fill(-1);
  const choices = new Uint8Array(before.length);
  const probabilities = new Float32Array(before.length);
  after[before.length - 1] = 0;
  gains[before.length - 1] = 0;
  for (let i = band.from.length - 1; i >= 0; i--) {
    for (let j = band.to[i] - 1; j >= band.from[i]; j--) {
      const end = cellOf(band, i, j);
      // Hardly any path comes this way, so none that leads here need be followed back.
      if (before[end] + after[end] < total - 2 * NEGLIGIBLE) continue;
      for (let step = 0; step < STEPS.length; step++) {
        const { source, target } = STEPS[step];
        const start = model.allows(step, i, j) ? cellOf(band, i - source, j - target) : -1;
        if (start < 0) continue;
        const onwards = model.logWeight(step, i, j) + after[end];
        after[start] = logSum(after[start], onwards);
        const probability = Math.min(1, Math.exp(before[start] + onwards - total));
        model.count(step, i, j, probability);
        const gain = gains[end] + (source > 0 && target > 0 ? probability : 0);
        if (gain <= gains[start]) continue;
        gains[start] = gain;
        choices[start] = step;
        probabilities[start] = probability;
      }
    }
  }
  return follow(band, choices, probabilities);
}

/** For each point, the log of the weight of all paths to it. */
function forward(band: Band, model: Model): Float64Array {
  const before = new Float64Array(band.starts[band.from.length]);
  for (let i = 0; i < band.from.length; i++) {
    for (let j = i === 0 ? 1 : band.from[i]; j < band.to[i]; j++) {
      let sum = -Infinity;
      for (let step = 0; step < STEPS.length; step++) {
        const start = model.allows(step, i, j)
          ? cellOf(band, i - STEPS[step].source, j - STEPS[step].target)
          : -1;
        if (start >= 0) sum = logSum(sum, before[start] + model.logWeight(step, i, j));
      }
      before[cellOf(band, i, j)] = sum;
    }
  }
  return before;
}

function follow(band: Band, choices: Uint8Array, probabilities: Float32Array): Bead[] {
  const beads: Bead[] = [];
  let from: Point = { source: 0, target: 0 };
  for (let cell = 0; cell < choices.length - 1; cell = cellOf(band, from.source, from.target)) {
    const { source, target } = STEPS[choices[cell]];
    const to = { source: from.source + source, target: from.target + target };
    if (source > 0 && target > 0) beads.push({ from, to, probability: probabilities[cell] });
    from = to;
  }
  return beads;
}

/** −1 outside the band. */
function cellOf({ from, to, starts }: Band, i: number, j: number): number {
  return j < from[i] || j >= to[i] ? -1 : starts[i] + j - from[i];
}

function logSum(a: number, b: number): number {
  const difference = Math.abs(a - b);
  return Math.max(a, b) + (difference < NEGLIGIBLE ? Math.log(1 + Math.exp(-difference)) : 0);
}
