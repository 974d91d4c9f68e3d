import { bothSides, type Context, UNLABELLED } from '@isogloss/core';
import { type Calibration, calibrate, likeliest, probabilities, type Scales } from './calibration.js';
import { type LabelledFeatures, stackItems } from './features.js';
import { decide, type Machines, solveOneVsRest } from './machines/one-vs-rest.js';
import type { Scheme, Setting } from './machines/schemes.js';

export interface Plan {
  readonly scheme: Scheme;
  /** The values to try. With no dev pairs, the first of each is taken. */
  readonly grid: { readonly [Name in keyof Setting]: readonly number[] };
  readonly sides: 'tuned' | 'equal';
  readonly tolerance: number;
  /** Whether the dev pairs join the training pairs once the settings are chosen. */
  readonly refit: boolean;
  /** Whether a first model labels the unlabelled pairs for a second. */
  readonly selfLabel: boolean;
}

export interface Trial extends Calibration {
  readonly setting: Setting;
  readonly machines: Machines;
  /** What the machines were trained on. */
  readonly examples: LabelledFeatures;
}

interface Task {
  readonly plan: Plan;
  readonly classes: number;
  readonly dev: LabelledFeatures;
  readonly context: Context;
}

/** The figures of the result are those of the dev pairs before any refit. */
export function learn(
  plan: Plan,
  classes: number,
  train: LabelledFeatures,
  dev: LabelledFeatures,
  context: Context,
): Trial {
  const task = { plan, classes, dev, context };
  const teaches = plan.selfLabel && train.labels.includes(UNLABELLED);
  const teacher = tune(task, train);
  const chosen = teaches ? tune(task, selfLabelled(train, teacher.machines, teacher.scales)) : teacher;
  if (!plan.refit || dev.labels.length === 0) return chosen;

  const all = {
    ...bothSides((side) => stackItems(train[side], dev[side])),
    labels: Int32Array.from([...train.labels, ...dev.labels]),
  };
  const examples = teaches ? selfLabelled(all, solve(task, all, teacher.setting), teacher.scales) : all;
  return { ...chosen, examples, machines: solve(task, examples, chosen.setting) };
}

/** C first, with the views apart, and then D and ε at that C. The likelihood of the dev labels decides. */
function tune(task: Task, examples: LabelledFeatures): Trial {
  const { plan, dev, context } = task;
  const { c: costs, d: couplings, epsilon: tubes } = plan.grid;
  const attempt = (setting: Setting): Trial => {
    const machines = solve(task, examples, setting);
    const decisions = bothSides((side) => decide(dev[side], machines[side]));
    return { setting, machines, examples, ...calibrate(decisions, dev, plan.sides) };
  };
  if (dev.labels.every((label) => label === UNLABELLED)) {
    return attempt({ c: costs[0], d: couplings[0], epsilon: tubes[0] });
  }

  const coupled = couplings.filter((d) => d > 0).flatMap((d) => tubes.map((epsilon) => ({ d, epsilon })));
  const lossOf = ({ loss }: Trial): number =>
    plan.scheme.kind === 'concatenated' ? loss.both : loss.source + loss.target + loss.both;
  let done = 0;
  const better = (best: Trial | undefined, setting: Setting): Trial => {
    const trial = attempt(setting);
    context.progress('Tuning the classifier', ++done, costs.length + coupled.length);
    return best === undefined || lossOf(trial) < lossOf(best) ? trial : best;
  };
  const apart = costs.map((c) => ({ c, d: 0, epsilon: 0 })).reduce(better, undefined) as Trial;
  const settings = coupled.map((coupling) => ({ c: apart.setting.c, ...coupling }));
  return settings.reduce(better, couplings.includes(0) ? apart : undefined) as Trial;
}

function solve({ plan, classes, context }: Task, examples: LabelledFeatures, setting: Setting): Machines {
  const settings = { ...setting, tolerance: plan.tolerance, seed: context.seed };
  return solveOneVsRest({ scheme: plan.scheme, examples, settings }, classes, context);
}

/** Both views vote on each unlabelled pair, so the stronger passes on what it knows to the weaker. */
function selfLabelled(examples: LabelledFeatures, machines: Machines, scales: Scales): LabelledFeatures {
  const classes = machines.source.rows;
  const present = bothSides((side) => examples[side].present);
  const decisions = bothSides((side) => decide(examples[side], machines[side]));
  const { values } = probabilities(decisions, present, scales, new Float64Array(classes));
  const labels = examples.labels.map((label, item) =>
    label === UNLABELLED ? likeliest(values.subarray(item * classes, (item + 1) * classes)) : label,
  );
  return { ...examples, labels };
}
