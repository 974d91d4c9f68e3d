import type { Choice } from '@isogloss/core';
import { findMethod, loadMethod, type Method, withOverrides } from '@isogloss/pipeline';
import { Option } from 'commander';
import type { FlagSet } from './options.js';
import { parseChoice, wholeNumber } from './parse-values.js';

export interface MethodFlags {
  readonly method?: string;
  readonly config?: string;
  readonly dictionary?: string;
  readonly dictionaryFormat?: Choice;
  readonly reverseDictionary?: boolean;
  readonly measure?: Choice;
  readonly select?: Choice;
  readonly solver?: Choice;
  readonly dimensions?: number;
}

export const methodFlags: FlagSet = (command) =>
  void command
    .optionsGroup('Method:')
    .addOption(
      new Option('--method <name>', 'a named method; see `plugins method` (default: fused)').conflicts(
        'config',
      ),
    )
    .option('--config <file>', 'a method as YAML or JSON')
    .option('--dictionary <file>', 'a word list or translation table, source language first')
    .option('--reverse-dictionary', 'it has the target language first')
    .option('--dictionary-format <name>', 'its format, where that cannot be told from the file', parseChoice);

export const subspaceFlags: FlagSet = (command) =>
  void command
    .optionsGroup("The papers' methods (NAME or NAME:option=value,...):")
    .option('--measure <name>', 'how word pairs are scored, such as mi', parseChoice)
    .option('--select <name>', 'which word pairs are kept, such as match:k=2', parseChoice)
    .option('--solver <name>', 'what finds the shared space, such as opca', parseChoice)
    .option('--dimensions <n>', 'the size of that space (default: chosen on dev pairs)', wholeNumber(1));

export async function methodOf({
  method,
  config,
  measure,
  select,
  solver,
  dimensions,
}: MethodFlags): Promise<Method> {
  const overridden = (measure ?? select ?? solver ?? dimensions) !== undefined;
  const base =
    config === undefined ? findMethod(method ?? (overridden ? 'cca' : undefined)) : await loadMethod(config);
  return overridden ? withOverrides(base, { measure, select, solver, dimensions }) : base;
}
