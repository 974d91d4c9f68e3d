import type { Choice, Sides } from '@isogloss/core';
import { type Command, Option } from 'commander';
import { encoderFlags } from './encoder-flag.js';
import {
  parseChoice,
  parseLanguages,
  parseSettings,
  parseSize,
  repeated,
  wholeNumber,
} from './parse-values.js';

/** Adds some flags to a command. Each set has an interface for what it parses into. */
export type FlagSet = (command: Command) => void;

export function withFlags(command: Command, ...sets: FlagSet[]): Command {
  for (const addTo of sets) addTo(command);
  return command;
}

export const languagesOption = (): Option =>
  new Option('--langs <source,target>', 'the two languages, such as en,fr').argParser(parseLanguages);

export const modelOption = (): Option => new Option('-m, --model <file>', 'a model that `train` saved');

export interface RuntimeFlags {
  readonly plugin?: string[];
  readonly seed?: number;
  readonly threads?: number;
  readonly memory?: number;
  readonly backend?: 'wasm' | 'openblas';
  readonly quiet?: boolean;
}

/** For a command that computes nothing. */
export const pluginFlags: FlagSet = (command) =>
  void command
    .optionsGroup('Running:')
    .option('--plugin <module>', 'load plugins from a file, folder or package; may be repeated', repeated)
    .option('-q, --quiet', 'show no progress and no notes');

/** All but the seed, which comes to a worker with each job. */
export const machineFlags: FlagSet = (command) =>
  void withFlags(command, pluginFlags)
    .option('--threads <n>', 'how many threads to use (default: one for each core)', wholeNumber(1))
    .option(
      '--memory <size>',
      "the memory to plan for, such as 4G or 512M (default: three quarters of the machine's or container's)",
      parseSize,
    )
    .addOption(
      new Option('--backend <name>', 'what multiplies matrices (default: wasm)').choices([
        'wasm',
        'openblas',
      ]),
    );

export const runtimeFlags: FlagSet = (command) =>
  void withFlags(command, machineFlags).option(
    '--seed <n>',
    'the seed of all random choices (default: 0)',
    wholeNumber(0),
  );

export interface InputFlags {
  readonly inputFormat?: Choice;
  readonly columns?: Readonly<Record<string, string>>;
  readonly encoding?: string;
  readonly onError?: 'stop' | 'skip';
  readonly skipped?: string;
}

export const inputFlags: FlagSet = (command) =>
  void command
    .optionsGroup('Input:')
    .option(
      '--input-format <name>',
      'the format, where the extension does not say; see `plugins reader`',
      parseChoice,
    )
    .option(
      '--columns <field=name,...>',
      'which columns hold what, such as source=English,target=French',
      (text: string) => parseSettings(text, String),
    )
    .option('--encoding <name>', 'the encoding of text that is not UTF-8, such as windows-1252')
    .addOption(
      new Option('--on-error <action>', 'what a bad record does (default: stop)').choices(['stop', 'skip']),
    )
    .option(
      '--skipped <file>',
      'where skipped records are listed (default with --on-error skip: skipped.tsv)',
    );

export interface OutputFlags {
  readonly format?: Choice;
  readonly output?: string;
}

export const outputFlags: FlagSet = (command) =>
  void command
    .optionsGroup('Output:')
    .option('-o, --output <file>', 'write here, whole or not at all (default: standard output)')
    .option(
      '--format <name>',
      'tsv, jsonl and more; see `plugins writer` (default: by the extension, or tsv)',
      parseChoice,
    );

export interface VectorFlags {
  readonly sourceVectors?: string;
  readonly targetVectors?: string;
  readonly vectorsFormat?: Choice;
}

export const vectorFlags: FlagSet = (command) =>
  void withFlags(command, encoderFlags)
    .optionsGroup('Your own document vectors:')
    .option('--source-vectors <npy>', 'a row for each source, in the order of the input')
    .option('--target-vectors <npy>', 'a row for each target')
    .option(
      '--vectors-format <name>',
      'npy, or laser:columns=1024 for raw float32 (default: by the extension)',
      parseChoice,
    );

export interface LanguageFlags {
  readonly langs: Sides<string>;
}
