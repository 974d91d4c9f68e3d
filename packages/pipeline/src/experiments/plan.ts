import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import { type AnyPlugin, defaultContext, IsoglossError, type Registry, type Sides } from '@isogloss/core';
import type { ReadOptions } from '@isogloss/formats';
import type { RunOptions } from '../inputs/run-options.js';
import { contentHash } from '../jobs/content-hash.js';
import { buildId } from '../jobs/version.js';
import { loadPlugins } from '../runtime/load-plugins.js';
import { standardRegistry, thirdPartyPlugins } from '../runtime/standard-registry.js';
import {
  type Corpus,
  type DataFiles,
  type Fold,
  foldsOf,
  hashOfPairs,
  NO_CORPUS,
  readCorpus,
} from './corpus.js';
import { fullName, MOST_CELLS } from './grid.js';
import type { CheckedExperiment, Experiment } from './schema.js';
import { fault, openSource, type Source } from './source.js';
import type { NamedMetric } from './task.js';
import { taskNamed } from './tasks/index.js';
import { checkReferences, listMetrics, listVariants, type Variant } from './variants.js';

/** The files, `languages` and `seeds` replace the experiment's own. `registry` adds to its plugins. */
export interface PlanOptions extends Partial<DataFiles>, RunOptions {
  readonly languages?: Sides<string>;
  readonly seeds?: readonly number[];
  /** How to read the files of pairs. */
  readonly read?: ReadOptions;
}

export interface PlannedCell extends Fold {
  readonly variant: Variant;
  readonly dictionary: Corpus['dictionary'];
  /** A hash of all that its result depends on. */
  readonly key: string;
}

export interface Plan {
  readonly experiment: CheckedExperiment;
  readonly plugins: readonly AnyPlugin[];
  readonly metrics: readonly NamedMetric[];
  readonly corpus: Corpus;
  readonly variants: readonly Variant[];
  /** Fold by fold, so that cells which share stages run close together. */
  readonly cells: readonly PlannedCell[];
}

export async function makePlan(given: string | Experiment, options: PlanOptions): Promise<Plan> {
  const { note } = options.context ?? defaultContext;
  const source = await openSource(given);
  const experiment = { ...source.experiment, seeds: [...new Set(options.seeds ?? source.experiment.seeds)] };
  const plugins = await gatherPlugins(source, options.registry ?? standardRegistry);
  const registry = standardRegistry.with(plugins);
  const metrics = listMetrics(source, registry);
  const listed = listVariants(source, registry, plugins);
  checkReferences(source, listed);
  const size = listed.length * experiment.seeds.length * (experiment.split.folds ?? 1);
  if (size > MOST_CELLS) {
    throw new IsoglossError('limit', `The experiment has ${size} cells, and the limit is ${MOST_CELLS}.`, {
      remedy: 'Divide it into several files.',
    });
  }

  const files = filesOf(source, options);
  const [from, to] = experiment.languages ?? [];
  const languages = options.languages ?? (from === undefined ? undefined : { source: from, target: to });
  const { generatesData } = taskNamed(experiment.task);
  if (generatesData && files.data.length > 0) note('This experiment makes its own data, and reads none.');
  const corpus = generatesData
    ? NO_CORPUS
    : await readCorpus(files, { note, ...options.read, languages, registry });

  const variants = listed.filter(({ dictionary }) => dictionary !== true || corpus.dictionary !== undefined);
  if (variants.length === 0)
    throw fault(source, ['methods'], 'Every method needs a dictionary.', 'Give --dictionary.');
  const skipped = new Set(
    listed.filter((variant) => !variants.includes(variant)).map(({ method }) => method),
  );
  if (skipped.size > 0) note(`Left out for want of a dictionary: ${[...skipped].join(', ')}.`);

  const cells = foldsOf(corpus, experiment).flatMap((fold) =>
    variants.map((variant) => planCell(experiment.task, corpus, fold, variant)),
  );
  return { experiment, plugins, metrics, corpus, variants, cells };
}

/** The third-party plugins of the registry and of the experiment. */
async function gatherPlugins(source: Source, registry: Registry): Promise<AnyPlugin[]> {
  const given = thirdPartyPlugins(registry);
  const named = await loadPlugins(
    source.experiment.plugins.map((module) => moduleFrom(source.folder, module)),
  );
  const isGiven = ({ kind, name, codeHash }: AnyPlugin): boolean =>
    given.some((other) => other.kind === kind && other.name === name && other.codeHash === codeHash);
  // Code that has no hash may have changed since any earlier run.
  return [...given, ...named.filter((plugin) => !isGiven(plugin))].map((plugin) =>
    plugin.codeHash === undefined ? { ...plugin, codeHash: randomUUID() } : plugin,
  );
}

/** Anything that does not look like a file is a package's name. */
function moduleFrom(folder: string, module: string): string {
  return /^\.|^[^@:]*\.[cm]?[jt]s$/.test(module) ? resolve(folder, module) : module;
}

function filesOf({ experiment, folder }: Source, options: PlanOptions): DataFiles {
  const own = (paths: string | readonly string[] = []): string[] =>
    [paths].flat().map((path) => resolve(folder, path));
  // The file's test pairs belong to the file's data.
  const keep = options.data === undefined;
  return {
    data: options.data ?? own(experiment.data),
    dev: options.dev ?? (keep ? own(experiment.dev) : []),
    test: options.test ?? (keep ? own(experiment.test) : []),
    dictionary: options.dictionary ?? (experiment.dictionary && own(experiment.dictionary)),
    dictionaryFormat: options.dictionaryFormat,
  };
}

function planCell(task: string, corpus: Corpus, fold: Fold, variant: Variant): PlannedCell {
  const { settings, plugins, trainingPairs = fold.train.length } = variant;
  if (trainingPairs > fold.train.length) {
    const problem = `"${fullName(variant)}" trains on ${trainingPairs} pairs, but there are only ${fold.train.length}.`;
    throw new IsoglossError('input', problem, { remedy: 'Give more data, or lower "trainingPairs".' });
  }
  const train = trainingPairs < fold.train.length ? fold.train.slice(0, trainingPairs) : fold.train;
  const dictionary = variant.dictionary === false ? undefined : corpus.dictionary;
  const key = contentHash({
    version: buildId(),
    task,
    settings,
    plugins,
    seed: fold.seed,
    languages: corpus.languages,
    pairs: [train, fold.validation, fold.test].map(hashOfPairs),
    dictionary: dictionary?.hash,
  });
  return { ...fold, train, variant, dictionary, key };
}
