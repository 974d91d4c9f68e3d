import type { Sides } from '@isogloss/core';
import { openMemory, writeMemory } from '@isogloss/formats';
import type { Command } from 'commander';
import { type CommonFlags, invoke } from '../invocation.js';
import { inputFlags, languagesOption, outputFlags, pluginFlags, withFlags } from '../options.js';
import { propertyFlags } from '../property-flag.js';

interface Flags extends CommonFlags {
  readonly langs?: Sides<string>;
}

export function addConvert(program: Command): void {
  const command = program
    .command('convert')
    .description('change the format of a memory or a table of pairs, and nothing else')
    .argument('<pairs...>', 'files of pairs, folders of them, or two parallel files')
    .addOption(languagesOption());
  withFlags(command, outputFlags, propertyFlags, inputFlags, pluginFlags)
    .addHelpText(
      'after',
      '\nExamples:\n  isogloss convert memory.tmx -o memory.xlsx\n' +
        '  isogloss convert mended.xlsx --langs en,fr -o memory.tmx --property client=Acme',
    )
    .action((paths: string[], flags: Flags) =>
      invoke(flags, async ({ reading, writing }) => {
        const memory = await openMemory(paths, { ...reading, languages: flags.langs });
        await writeMemory(memory, writing).finally(memory.close);
      }),
    );
}
