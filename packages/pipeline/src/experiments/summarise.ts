import type { Cache } from '@isogloss/core';
import { bootstrapInterval, mean, pairedTTest, standardDeviation } from '@isogloss/evaluation';
import type { Plan, PlannedCell } from './plan.js';
import type { SummaryRow } from './results.js';
import type { Measurement } from './task.js';
import type { Variant } from './variants.js';

export interface MeasuredCell {
  readonly cell: PlannedCell;
  readonly measurements: readonly Measurement[];
}

/** One metric of one method, over all its cells. */
interface Sample {
  readonly variant: Variant;
  readonly metric: string;
  readonly part: string;
  readonly values: number[];
  /** The scores of each test pair, or else of each cell. A pair has several if several seeds tested it. */
  readonly units: Map<string, number[]>;
}

/** A method with a failed cell gets no summary: a mean over other folds would not compare with the rest. */
export async function summarise(
  plan: Plan,
  measured: readonly MeasuredCell[],
  sign: (variants: readonly Variant[]) => string,
  cache: Cache,
): Promise<SummaryRow[]> {
  const samples = plan.variants.flatMap((variant) => {
    const own = measured.filter(({ cell }) => cell.variant === variant);
    return own.length * plan.variants.length === plan.cells.length ? samplesOf(variant, own) : [];
  });
  const baselines = samples.filter(({ variant }) => variant.method === baselineOf(plan));
  const rows: SummaryRow[] = [];
  for (const sample of samples) {
    const { variant, metric, part, values, units } = sample;
    const scores = Float64Array.from(units.values(), mean);
    const baseline = baselines.find((other) => isBaselineOf(other, sample));
    rows.push({
      method: variant.method,
      parameters: variant.parameters,
      metric,
      part,
      mean: mean(values),
      ...(values.length > 1 && { deviation: standardDeviation(values) }),
      ...(scores.length > 1 && cache.stage('bootstrap', scores, () => ({ ...bootstrapInterval(scores) }))),
      ...(baseline !== undefined && (await compare(sample, baseline))),
      signature: sign([variant]),
    });
  }
  return rows;
}

export function baselineOf({ experiment, variants }: Plan): string {
  return experiment.baseline ?? variants[0].method;
}

function samplesOf(variant: Variant, cells: readonly MeasuredCell[]): Sample[] {
  const samples = new Map<string, Sample>();
  for (const { cell, measurements } of cells) {
    for (const { metric, part = '', value, items } of measurements) {
      const key = JSON.stringify([metric, part]);
      const sample: Sample = samples.get(key) ?? { variant, metric, part, values: [], units: new Map() };
      samples.set(key, sample);
      sample.values.push(value);
      for (const [index, score] of Array.from(items ?? [value]).entries()) {
        const unit = (items && cell.test[index]?.hash) ?? `${cell.seed} ${cell.fold} ${index}`;
        sample.units.set(unit, [...(sample.units.get(unit) ?? []), score]);
      }
    }
  }
  return [...samples.values()];
}

/** A baseline with a grid is compared at the same values of its parameters. */
function isBaselineOf(baseline: Sample, { variant, metric, part }: Sample): boolean {
  return (
    baseline.variant.method !== variant.method &&
    baseline.metric === metric &&
    baseline.part === part &&
    Object.entries(baseline.variant.parameters).every(([name, value]) => variant.parameters[name] === value)
  );
}

async function compare(sample: Sample, baseline: Sample): Promise<{ gain: number; p?: number }> {
  const gain = mean(sample.values) - mean(baseline.values);
  const shared = [...sample.units.keys()].filter((unit) => baseline.units.has(unit));
  if (shared.length < 2) return { gain };
  const [ours, theirs] = [sample, baseline].map(({ units }) =>
    shared.map((unit) => mean(units.get(unit) ?? [])),
  );
  return { gain, p: (await pairedTTest(ours, theirs)).p };
}
