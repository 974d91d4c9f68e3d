import { type DenseMatrix, type Side, type Sides, UNLABELLED, z } from '@isogloss/core';
import { add, zeros } from '@isogloss/linalg';
import type { LabelledFeatures } from './features.js';

/** With few dev pairs, or none, a scale stays near this: a margin of 1 is then a probability of about 0.98. */
const USUAL_SCALE = 2;
const PRIOR_WEIGHT = 0.2;
const LEAST_SCALE = 0.01;
const NEWTON_STEPS = 25;

export const scalesSchema = z.object({
  source: z.number(),
  target: z.number(),
  both: z.object({ source: z.number(), target: z.number() }),
});

/** What turns decision values into log-odds: for either view alone, and for the two together. */
export type Scales = z.output<typeof scalesSchema>;

export type Given = keyof Scales;

export interface Calibration {
  readonly scales: Scales;
  /** The mean of −ln P(the right class). */
  readonly loss: Record<Given, number>;
  /** NaN where no labelled item has the views. */
  readonly accuracy: Record<Given, number>;
}

/** Maximises the likelihood of the labels. `sides` says whether the two views may weigh differently. */
export function calibrate(
  decisions: Sides<DenseMatrix>,
  dev: LabelledFeatures,
  sides: 'tuned' | 'equal',
): Calibration {
  const labelsWith = (...needed: Side[]): Int32Array =>
    dev.labels.map((label, item) => (needed.every((side) => dev[side].present[item]) ? label : UNLABELLED));
  const source = fitScales([decisions.source], labelsWith('source'));
  const target = fitScales([decisions.target], labelsWith('target'));
  const views = [decisions.source, decisions.target];
  const both = fitScales(
    sides === 'tuned' ? views : [add(views[0], views[1])],
    labelsWith('source', 'target'),
  );
  const [first, second = first] = both.scales;
  return {
    scales: { source: source.scales[0], target: target.scales[0], both: { source: first, target: second } },
    loss: { source: source.loss, target: target.loss, both: both.loss },
    accuracy: { source: source.accuracy, target: target.accuracy, both: both.accuracy },
  };
}

/** items × classes. An item with one side is judged by that side, and one with neither gets the priors. */
export function probabilities(
  decisions: Sides<DenseMatrix>,
  present: Sides<Uint8Array>,
  scales: Scales,
  priors: Float64Array,
): DenseMatrix {
  const result = zeros(decisions.source.rows, priors.length);
  const views = [decisions.source, decisions.target];
  for (let item = 0; item < result.rows; item++) {
    const { source, target } = present.source[item] && present.target[item] ? scales.both : scales;
    const isBlank = !present.source[item] && !present.target[item];
    result.values.set(isBlank ? priors : softmax(views, [source, target], item), item * priors.length);
  }
  return result;
}

export function likeliest(row: Float32Array | Float64Array): number {
  let best = 0;
  for (let label = 1; label < row.length; label++) if (row[label] > row[best]) best = label;
  return best;
}

function softmax(inputs: readonly DenseMatrix[], scales: readonly number[], item: number): Float64Array {
  const { columns } = inputs[0];
  const row = new Float64Array(columns);
  for (let k = 0; k < inputs.length; k++) {
    for (let label = 0; label < columns; label++)
      row[label] += scales[k] * inputs[k].values[item * columns + label];
  }
  const top = row[likeliest(row)];
  let total = 0;
  for (let label = 0; label < columns; label++) {
    row[label] = Math.exp(row[label] - top);
    total += row[label];
  }
  for (let label = 0; label < columns; label++) row[label] /= total;
  return row;
}

/** Newton steps of at most 1, in one scale at a time. */
function fitScales(
  inputs: readonly DenseMatrix[],
  labels: Int32Array,
): { scales: number[]; loss: number; accuracy: number } {
  const items = [...labels.keys()].filter((item) => labels[item] !== UNLABELLED);
  const scales = inputs.map(() => USUAL_SCALE);
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const k = step % inputs.length;
    const { columns, values } = inputs[k];
    let [slope, curvature] = [PRIOR_WEIGHT * (scales[k] - USUAL_SCALE), PRIOR_WEIGHT];
    for (const item of items) {
      const shares = softmax(inputs, scales, item);
      let [mean, meanSquare] = [0, 0];
      for (let label = 0; label < columns; label++) {
        mean += shares[label] * values[item * columns + label];
        meanSquare += shares[label] * values[item * columns + label] ** 2;
      }
      slope += mean - values[item * columns + labels[item]];
      curvature += meanSquare - mean * mean;
    }
    const change = Math.min(1, Math.max(-scales[k] / 2, -slope / curvature));
    scales[k] = Math.max(LEAST_SCALE, scales[k] + change);
  }
  let [loss, right] = [0, 0];
  for (const item of items) {
    const shares = softmax(inputs, scales, item);
    loss -= Math.log(shares[labels[item]] + Number.EPSILON) / items.length;
    if (likeliest(shares) === labels[item]) right++;
  }
  return { scales, loss, accuracy: right / items.length };
}
