import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Executor, IsoglossError, localExecutor, messageOf, parseOptions, z } from '@isogloss/core';
import { checkWritable } from '@isogloss/formats';
import { createThreadExecutor } from '@isogloss/threads';
import { checkKeys, type Keys, RUN_KEYS } from '../inputs/option-keys.js';
import { diskStore, stageCache } from '../jobs/disk-store.js';
import { withDefaults } from '../runtime/runtime.js';
import { collectResults, identify } from './collect.js';
import { makePlan, type PlanOptions } from './plan.js';
import { type ExperimentResults, writeResults } from './results.js';
import { runCells } from './run-cells.js';
import type { Experiment } from './schema.js';
import { writeReport } from './write-report.js';

export interface ExperimentOptions extends PlanOptions {
  /** The results folder, which also holds the cache. Running into it again resumes. */
  readonly output: string;
  /** Runs the cells, and stays open. Its hosts must have loaded the experiment's plugins. */
  readonly executor?: Executor;
  /** With no executor: how many cells run at once, a thread each. By default one, on the context's team. */
  readonly jobs?: number;
  /** The most disk space that shared stages may take: 1,000 unless given. Finished cells are always kept. */
  readonly cacheMegabytes?: number;
}

const KEYS: Keys<ExperimentOptions> = {
  output: true,
  data: true,
  dev: true,
  test: true,
  dictionary: true,
  dictionaryFormat: true,
  languages: true,
  seeds: true,
  read: true,
  executor: true,
  jobs: true,
  cacheMegabytes: true,
  ...RUN_KEYS,
};

export interface ExperimentRun extends ExperimentResults {
  /** The tables, as Markdown. */
  readonly tables: string;
}

export interface ListedCell {
  readonly method: string;
  readonly parameters: Readonly<Record<string, string | number>>;
  readonly seed: number;
  readonly fold: number;
  /** How many pairs it has of each kind. */
  readonly train: number;
  readonly validation: number;
  readonly test: number;
  /** Whether the results folder holds its result. */
  readonly done: boolean;
}

const limitsSchema = z.object({
  jobs: z.int().min(1).max(256).default(1),
  cacheMegabytes: z.number().min(0).default(1000),
});

/**
 * Runs an experiment, given as a YAML or JSON file or as its contents, and writes its results.
 * A cell that fails has an `error` in the results, and the others go on.
 */
export async function runExperiment(
  experiment: string | Experiment,
  options: ExperimentOptions,
): Promise<ExperimentRun> {
  checkKeys('runExperiment', options, KEYS);
  const { output, context } = withDefaults(options);
  const { jobs, cacheMegabytes } = parseOptions(limitsSchema, options, 'experiment');
  const plan = await makePlan(experiment, options);
  const stages = { folder: resolve(output, 'cache', 'stages'), maxBytes: cacheMegabytes * 1e6 };
  await prepare(output, stages.folder);
  const finished = diskStore(cellsFolder(output), { note: context.note });

  const { plugins } = plan;
  const executor =
    options.executor ??
    (jobs > 1
      ? createThreadExecutor({ ...context, threads: jobs, plugins })
      : localExecutor({ context, plugins }));
  const outcomes = await runCells(plan, { executor, finished, stages, context }).finally(() =>
    executor === options.executor ? undefined : executor.close(),
  );

  const results = await collectResults(plan, outcomes, stageCache(finished));
  await writeResults(output, results);
  return { ...results, tables: await writeReport(output, plan, results, finished, context.note) };
}

/** Checks an experiment and its data, and lists its cells. It runs and writes nothing. */
export async function planExperiment(
  experiment: string | Experiment,
  options: Partial<ExperimentOptions> = {},
): Promise<ListedCell[]> {
  checkKeys('planExperiment', options, KEYS);
  const { cells } = await makePlan(experiment, options);
  const finished = options.output === undefined ? undefined : diskStore(cellsFolder(options.output));
  return cells.map((cell) => ({
    ...identify(cell),
    train: cell.train.length,
    validation: cell.validation.length,
    test: cell.test.length,
    done: finished?.get(cell.key) !== undefined,
  }));
}

function cellsFolder(output: string): string {
  return join(output, 'cache', 'cells');
}

async function prepare(output: string, stagesFolder: string): Promise<void> {
  try {
    mkdirSync(stagesFolder, { recursive: true });
  } catch (cause) {
    throw new IsoglossError('system', `The results folder cannot be made: ${messageOf(cause)}.`, {
      place: { file: output },
      remedy: 'Name a folder that you may write to.',
      cause,
    });
  }
  await checkWritable(join(output, 'report.html'));
}
