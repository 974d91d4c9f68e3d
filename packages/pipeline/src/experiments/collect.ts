import { type Cache, messageOf } from '@isogloss/core';
import type { Plan, PlannedCell } from './plan.js';
import { type ExperimentResults, RESULTS_VERSION } from './results.js';
import type { Outcome } from './run-cells.js';
import { signerFor } from './signatures.js';
import { baselineOf, type MeasuredCell, summarise } from './summarise.js';
import { taskNamed } from './tasks/index.js';

/** Measures what the cells returned. The record holds no time or path, so that equal runs give equal files. */
export async function collectResults(
  plan: Plan,
  outcomes: ReadonlyMap<string, Outcome>,
  cache: Cache,
): Promise<ExperimentResults> {
  const { experiment, variants, metrics } = plan;
  const task = taskNamed(experiment.task);
  const measured: MeasuredCell[] = [];
  const cells = plan.cells.map((cell) => {
    const outcome = outcomes.get(cell.key) ?? { error: 'It did not run.' };
    if ('error' in outcome) return { ...identify(cell), error: outcome.error };
    try {
      // A figure may have no value, such as the precision of a class that no test pair has.
      const measurements = task
        .measure(outcome.output, metrics)
        .filter(({ value }) => Number.isFinite(value));
      measured.push({ cell, measurements });
    } catch (error) {
      return { ...identify(cell), error: messageOf(error) };
    }
    const details = Object.entries(outcome.output.details ?? {}).map(([name, value]) => [
      name,
      Number.isFinite(value) ? value : String(value),
    ]);
    return { ...identify(cell), details: Object.fromEntries(details), notes: [...outcome.notes] };
  });
  const sign = signerFor(plan);
  return {
    version: RESULTS_VERSION,
    title: experiment.title,
    task: experiment.task,
    signature: sign(variants),
    baseline: baselineOf(plan),
    methods: variants.map(({ method, parameters, settings, trainingPairs, dictionary }) => ({
      method,
      parameters,
      settings: { ...settings, trainingPairs, dictionary },
    })),
    cells,
    measurements: measured.flatMap(({ cell, measurements }) =>
      measurements.map(({ metric, part = '', value }) => ({ ...identify(cell), metric, part, value })),
    ),
    summary: await summarise(plan, measured, sign, cache),
  };
}

export function identify({ variant: { method, parameters }, seed, fold }: PlannedCell) {
  return { method, parameters, seed, fold };
}
