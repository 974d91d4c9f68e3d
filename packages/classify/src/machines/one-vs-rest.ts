import { bothSides, type Context, type DenseMatrix, type Sides, type Task, UNLABELLED } from '@isogloss/core';
import { dense, scale, stackRows, zeros } from '@isogloss/linalg';
import type { Features, LabelledFeatures } from '../features.js';
import type { AscentSettings } from './ascent.js';
import { LinearFunction } from './linear-function.js';
import { type Machine, type Scheme, type Setting, solveMachine } from './schemes.js';

/** For either view, classes × features. `gap` is the widest relative duality gap among the machines. */
export type Machines = Sides<DenseMatrix> & { readonly gap: number };

interface Input {
  readonly scheme: Scheme;
  readonly examples: LabelledFeatures;
  readonly settings: Setting & AscentSettings;
}

export const oneVsRestTask: Task<Input, Machine> = {
  module: import.meta.url,
  name: 'oneVsRestTask',
  open:
    ({ scheme, examples, settings }) =>
    (positive) => {
      const signOf = (label: number): number => (label === UNLABELLED ? 0 : label === positive ? 1 : -1);
      return solveMachine(scheme, examples, Int8Array.from(examples.labels, signOf), settings);
    },
};

/** A machine for each class against the rest. Of two classes, the second's is the first's negated. */
export function solveOneVsRest(input: Input, classes: number, context: Context): Machines {
  const machines = context.team.map(oneVsRestTask, input, classes === 2 ? 1 : classes);
  const weights = bothSides((side) => {
    const rows = machines.map((machine) => dense(1, machine[side].length, machine[side]));
    return stackRows(classes === 2 ? [rows[0], scale(rows[0], -1)] : rows);
  });
  return { ...weights, gap: machines.reduce((widest, { gap }) => Math.max(widest, gap), 0) };
}

export function functionOf(
  features: Features,
  { columns, values }: DenseMatrix,
  label: number,
): LinearFunction {
  return new LinearFunction(
    features,
    Float64Array.from(values.subarray(label * columns, (label + 1) * columns)),
  );
}

/** items × classes: f(x), or 0 where the side is missing. */
export function decide(features: Features, weights: DenseMatrix): DenseMatrix {
  const decisions = zeros(features.present.length, weights.rows);
  for (let label = 0; label < weights.rows; label++) {
    const f = functionOf(features, weights, label);
    for (let item = 0; item < decisions.rows; item++) {
      if (features.present[item]) decisions.values[item * weights.rows + label] = f.at(item);
    }
  }
  return decisions;
}
