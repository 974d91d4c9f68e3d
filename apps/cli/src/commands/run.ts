import { join } from 'node:path';
import { type Choice, IsoglossError, type Sides, type Table } from '@isogloss/core';
import { writeFileAtomic, writeTable } from '@isogloss/formats';
import { experimentJsonSchema, type ListedCell, planExperiment, runExperiment } from '@isogloss/pipeline';
import type { Command } from 'commander';
import { type ClusterFlags, clusterFlags, withCluster } from '../cluster-flags.js';
import { type CommonFlags, type Invocation, invoke } from '../invocation.js';
import { inputFlags, languagesOption, runtimeFlags, withFlags } from '../options.js';
import { parseChoice, repeated, wholeNumber } from '../parse-values.js';

interface Flags extends CommonFlags, ClusterFlags {
  readonly data?: string[];
  readonly dev?: string[];
  readonly test?: string[];
  readonly langs?: Sides<string>;
  readonly dictionary?: string[];
  readonly dictionaryFormat?: Choice;
  readonly dryRun?: boolean;
  readonly schema?: boolean;
  readonly jobs?: number;
  readonly cacheMegabytes?: number;
}

const RESULT_FILES = [
  'results.json',
  'report.html',
  'summary.csv',
  'summary.jsonl',
  'measurements.csv',
  'measurements.jsonl',
];

export function addRun(program: Command): void {
  const command = program
    .command('run')
    .description('run an experiment, and write its tables and plots')
    .argument('[experiment]', 'a YAML or JSON file')
    .option('-o, --output <folder>', 'for the results and the cache; running into it again resumes')
    .option('--dry-run', 'check the experiment and list its cells')
    .option('--schema', 'print the JSON Schema of experiment files')
    .option(
      '--jobs <n>',
      'cells to run at once, a thread each (default: one, on all threads)',
      wholeNumber(1),
    )
    .option(
      '--cache-megabytes <n>',
      'disk space for the stages that cells share (default: 1000)',
      wholeNumber(0),
    )
    .optionsGroup("In place of the experiment's own:")
    .option('--data <pairs...>', 'files of pairs, which are pooled and then split')
    .option('--dev <pairs...>', 'fixed validation pairs')
    .option('--test <pairs...>', 'fixed test pairs, so that --data is all for training')
    .addOption(languagesOption())
    .option(
      '--dictionary <file>',
      'a bilingual dictionary, for the methods that use one; may be repeated',
      repeated,
    )
    .option('--dictionary-format <name>', 'its format, where the extension does not say', parseChoice);
  withFlags(command, inputFlags, runtimeFlags, clusterFlags)
    .addHelpText(
      'after',
      '\nExample:\n  isogloss run table-1.yaml --data pairs.jsonl --langs en,fr -o results',
    )
    .action((experiment: string | undefined, flags: Flags) => {
      if (flags.schema)
        return writeFileAtomic('-', `${JSON.stringify(experimentJsonSchema(), undefined, 2)}\n`);
      if (experiment === undefined) throw new IsoglossError('usage', 'Name an experiment file.');
      if (flags.jobs !== undefined && flags.redis !== undefined)
        throw new IsoglossError('usage', '--jobs is for this machine.', {
          remedy: 'With --redis, use --queued.',
        });
      return invoke(flags, (invocation) => run(experiment, flags, invocation));
    });
}

async function run(experiment: string, flags: Flags, invocation: Invocation): Promise<void> {
  const { output, data, dev, test, dictionary, dictionaryFormat, jobs, cacheMegabytes } = flags;
  const options = {
    ...invocation.run,
    ...{ output, data, dev, test, dictionary, dictionaryFormat },
    languages: flags.langs,
    seeds: flags.seed === undefined ? undefined : [flags.seed],
    read: invocation.reading,
  };
  if (flags.dryRun) return writeTable(listing(await planExperiment(experiment, options)));
  if (output === undefined) throw new IsoglossError('usage', 'Name a folder for the results with -o.');
  for (const name of RESULT_FILES) flags.guard.writes(join(output, name), '--output');

  const { tables, cells } = await withCluster(invocation, flags, (executor) =>
    runExperiment(experiment, { ...options, output, jobs, cacheMegabytes, executor }),
  );
  await writeFileAtomic('-', tables);
  invocation.note(`The tables and plots are in ${join(output, 'report.html')}.`);
  const failed = cells.filter(({ error }) => error !== undefined);
  if (failed.length === 0) return;
  throw new IsoglossError(
    'input',
    `${failed.length} of ${cells.length} cells failed. The first: ${failed[0].error}`,
    {
      remedy: 'The same command tries them again, and keeps the others.',
    },
  );
}

function listing(cells: readonly ListedCell[]): Table {
  return {
    columns: ['method', 'parameters', 'seed', 'fold', 'train', 'validation', 'test', 'status'],
    rows: cells.map(({ parameters, done, ...cell }) => ({
      ...cell,
      parameters: Object.entries(parameters)
        .map(([name, value]) => `${name}=${value}`)
        .join(','),
      status: done ? 'done' : 'waiting',
    })),
  };
}
