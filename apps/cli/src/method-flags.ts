import type { Choice } from '@isogloss/core';
import { findMethod, loadMethod, type Method, withOverrides } from '@isogloss/pipeline';
import { Option } from 'commander';
import { type DictionaryFlags, dictionaryFlags } from './dictionary-flags.js';
import type { FlagSet } from './options.js';
import { parseChoice, parseTrials, wholeNumber } from './parse-values.js';

export interface MethodFlags extends DictionaryFlags {
  readonly method?: string;
  readonly config?: string;
  readonly measure?: Choice;
  readonly select?: Choice;
  readonly solver?: Choice;
  readonly dimensions?: number;
  readonly tune?: Record<string, number[]>;
}

export const methodFlags: FlagSet = (command) =>
  dictionaryFlags(
    command
      .optionsGroup('Method:')
      .addOption(
        new Option('--method <name>', 'a named method; see `plugins method` (default: fused)').conflicts(
          'config',
        ),
      )
      .option('--config <file>', 'a method as YAML or JSON'),
  );

export const subspaceFlags: FlagSet = (command) =>
  void command
    .optionsGroup("The papers' methods (NAME or NAME:option=value,...):")
    .option('--measure <name>', 'how word pairs are scored, such as mi', parseChoice)
    .option('--select <name>', 'which word pairs are kept, such as match:k=2', parseChoice)
    .option('--solver <name>', 'what finds the shared space, such as opca', parseChoice)
    .option('--dimensions <n>', 'the size of that space (default: chosen on dev pairs)', wholeNumber(1))
    .option(
      '--tune <option=value,...>',
      "choose a solver's option on dev pairs, such as lambda=0.3,0.7,0.9; may be repeated",
      parseTrials,
    );

export async function methodOf(flags: MethodFlags, note: (message: string) => void): Promise<Method> {
  const { method, config, measure, select, solver, dimensions, tune } = flags;
  const overrides = { measure, select, solver, dimensions, tune };
  const [override] = Object.entries(overrides).find(([, value]) => value !== undefined) ?? [];
  if (config !== undefined) return withOverrides(await loadMethod(config), overrides);
  if (method !== undefined || override === undefined) return withOverrides(findMethod(method), overrides);
  note(`--${override} is for the papers' methods, so the method is cca, and not the default, fused.`);
  return withOverrides(findMethod('cca'), overrides);
}
