import { existsSync } from 'node:fs';
import {
  type AnyPlugin,
  type Cache,
  type Dictionary,
  IsoglossError,
  type Job,
  type Pair,
  type Sides,
  type State,
} from '@isogloss/core';
import { diskStore, stageCache } from '../jobs/disk-store.js';
import { buildId } from '../jobs/version.js';
import { standardRegistry } from '../runtime/standard-registry.js';
import type { CellOutput } from './task.js';
import { taskNamed } from './tasks/index.js';
import type { PluginStamp } from './variants.js';

/** All that a cell needs, so that it can run on a machine that has none of the experiment's files. */
export type CellInput = {
  readonly version: string;
  readonly task: string;
  readonly settings: State;
  readonly plugins: readonly PluginStamp[];
  readonly seed: number;
  readonly languages: Sides<string>;
  readonly train: Pair[];
  readonly validation: Pair[];
  readonly test: Pair[];
  readonly dictionary?: Dictionary;
  /** Where cells keep the stages that they share. A host that cannot see the folder uses its own cache. */
  readonly stages?: { readonly folder: string; readonly maxBytes: number };
};

export type CellResult = { readonly output: CellOutput; readonly notes: readonly string[] };

/** Trains and tests one method on one split. */
export const experimentCell: Job<CellInput, CellResult> = {
  module: import.meta.url,
  name: 'experimentCell',
  async run({ version, task, plugins, seed, stages, ...cell }, host) {
    if (version !== buildId()) {
      throw new IsoglossError(
        'system',
        `The experiment runs Isogloss ${version}, and this worker ${buildId()}.`,
        {
          remedy: 'Install the same build on every machine.',
        },
      );
    }
    const registry = standardRegistry.with(plugins.map((stamp) => findPlugin(stamp, host.plugins)));
    const cache =
      stages !== undefined && existsSync(stages.folder)
        ? stageCache(diskStore(stages.folder, { maxBytes: stages.maxBytes, note: host.context.note }))
        : host.context.cache;
    const notes: string[] = [];
    const note = (message: string): void => void notes.push(message);
    const context = { ...host.context, seed, cache: keepingNotes(cache, notes), note, progress: () => {} };
    const output = await taskNamed(task).run({ ...cell, registry, context });
    return { output, notes: [...new Set(notes)] };
  },
};

/** A stage says the same whether it is computed or found, so that a cell's record does not depend on which. */
function keepingNotes(cache: Cache, notes: string[]): Cache {
  return {
    stage(name, inputs, compute) {
      const before = notes.length;
      const { value, said } = cache.stage(name, { withNotes: inputs }, () => ({
        value: compute(),
        said: notes.splice(before),
      }));
      notes.push(...said);
      return value;
    },
  };
}

function findPlugin({ kind, name, codeHash }: PluginStamp, plugins: readonly AnyPlugin[]): AnyPlugin {
  const found = plugins.find((plugin) => plugin.kind === kind && plugin.name === name);
  if (found !== undefined && (found.codeHash ?? codeHash) === codeHash) return { ...found, codeHash };
  const problem = found === undefined ? 'has not loaded' : 'has other code than the experiment for';
  throw new IsoglossError('plugin', `This worker ${problem} the ${kind} "${name}".`, {
    remedy: 'Start it with --plugin and the same module.',
  });
}
