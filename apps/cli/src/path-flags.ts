import { SIDES } from '@isogloss/core';
import { checkWritable } from '@isogloss/formats';
import type { Command, Option } from 'commander';
import type { InputFlags, LanguageFlags, OutputFlags } from './options.js';
import { OutputGuard } from './output-guard.js';

/** The flags that name a file to write, in whichever command. Any other path is an input. */
const OUTPUT_FLAGS: readonly string[] = [
  '--output',
  '--skipped',
  '--report',
  '--duplicates',
  '--save-model',
  '--rejected',
];

/** The placeholders of values that are free text. Any other string may be a path. */
const NO_PATH = /^(text|name|url)$/;

export interface GuardedFlags {
  /** Knows the paths on the command line. `invoke` tells it of the files that are found later, as in a folder. */
  readonly guard: OutputGuard;
}

/** Runs before every command, and refuses an output that cannot be written, or would replace another file in use. */
export function guardPaths(command: Command): void {
  const flags = command.opts<InputFlags & OutputFlags & Partial<LanguageFlags>>();
  const guard = new OutputGuard();
  command.setOptionValue('guard', guard);
  for (const [at, argument] of command.registeredArguments.entries()) {
    if (argument.argChoices !== undefined || NO_PATH.test(argument.name())) continue;
    for (const path of stringsIn(command.processedArgs[at])) guard.reads(path);
  }
  const outputs: [flag: string, paths: string[]][] = [];
  for (const option of command.options.filter(takesPaths)) {
    const flag = option.long ?? '';
    const paths = stringsIn(
      flag === '--skipped' ? skipListPath(flags) : command.getOptionValue(option.attributeName()),
    );
    if (OUTPUT_FLAGS.includes(flag)) outputs.push([flag, flag === '--output' ? resultFiles(flags) : paths]);
    // An index is read whole before the larger one replaces it.
    else if (flag === '--add-to') for (const path of paths) guard.writes(path, '--output');
    else for (const path of paths) guard.reads(path);
  }
  for (const [flag, paths] of outputs) {
    for (const path of paths) {
      guard.writes(path, flag);
      if (flag !== '--skipped' || flags.skipped !== undefined) checkWritable(path);
    }
  }
}

export function skipListPath({ skipped, onError }: InputFlags): string | undefined {
  return skipped ?? (onError === 'skip' ? 'skipped.tsv' : undefined);
}

/** A folder is never replaced, and the files in it are guarded as they are opened. */
function takesPaths({ flags, argChoices }: Option): boolean {
  const placeholder = /[<[](\w+)/.exec(flags)?.[1];
  return (
    placeholder !== undefined &&
    placeholder !== 'folder' &&
    argChoices === undefined &&
    !NO_PATH.test(placeholder)
  );
}

function stringsIn(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === 'string');
}

/** The format `parallel` adds the languages to the name. Those of a model are known only when it is written. */
function resultFiles({ format, output, langs }: OutputFlags & Partial<LanguageFlags>): string[] {
  if (output === undefined) return [];
  if ((typeof format === 'object' ? format.name : format) !== 'parallel') return [output];
  return langs === undefined
    ? []
    : SIDES.map((side) => output.replace(/(\.gz)?$/i, (gzip) => `.${langs[side]}${gzip}`));
}
