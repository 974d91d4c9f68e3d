import { type Context, type Executor, messageOf } from '@isogloss/core';
import type { DiskStore } from '../jobs/disk-store.js';
import { mapConcurrently } from '../jobs/pool.js';
import { buildId } from '../jobs/version.js';
import { type CellInput, type CellResult, experimentCell } from './cell-job.js';
import type { HashedPair } from './corpus.js';
import { fullName } from './grid.js';
import type { Plan, PlannedCell } from './plan.js';

export type Outcome = CellResult | { readonly error: string };

export interface Workplace {
  readonly executor: Executor;
  readonly finished: DiskStore;
  readonly stages: CellInput['stages'];
  readonly context: Context;
}

/** The outcome for each cell's key. A result is stored as soon as it exists, and a failure never. */
export async function runCells(plan: Plan, workplace: Workplace): Promise<Map<string, Outcome>> {
  const { executor, finished, stages, context } = workplace;
  const outcomes = new Map<string, Outcome>();
  const cells = new Map(plan.cells.map((cell) => [cell.key, cell]));
  for (const key of cells.keys()) {
    const result = finished.get(key);
    if (result !== undefined) outcomes.set(key, result as CellResult);
  }
  if (outcomes.size > 0) context.note(`${outcomes.size} of ${cells.size} cells were done by an earlier run.`);

  const waiting = [...cells.values()].filter(({ key }) => !outcomes.has(key));
  await mapConcurrently(waiting, executor.concurrency, async (cell) => {
    context.progress('Running cells', outcomes.size, cells.size);
    try {
      const result = await executor.run(experimentCell, inputOf(plan, cell, stages));
      finished.set(cell.key, result);
      outcomes.set(cell.key, result);
    } catch (error) {
      outcomes.set(cell.key, { error: messageOf(error) });
      context.note(describeFailure({ ...cell, ...cell.variant, error: messageOf(error) }));
    }
  });
  context.progress('Running cells', cells.size, cells.size);
  return outcomes;
}

export function describeFailure(
  cell: Parameters<typeof fullName>[0] & { seed: number; fold: number; error?: string },
): string {
  return `"${fullName(cell)}" failed on fold ${cell.fold} of seed ${cell.seed}: ${cell.error}`;
}

function inputOf({ experiment, corpus }: Plan, cell: PlannedCell, stages: CellInput['stages']): CellInput {
  // Files that were pooled may use the same ids.
  const pairsOf = (pairs: readonly HashedPair[]) =>
    pairs.map(({ pair, hash }) => {
      const id = hash.slice(0, 16);
      return { ...pair, id, source: { ...pair.source, id }, target: { ...pair.target, id } };
    });
  return {
    version: buildId(),
    task: experiment.task,
    settings: cell.variant.settings,
    plugins: cell.variant.plugins,
    seed: cell.seed,
    languages: corpus.languages,
    train: pairsOf(cell.train),
    validation: pairsOf(cell.validation),
    test: pairsOf(cell.test),
    dictionary: cell.dictionary?.entries,
    stages,
  };
}
