import type { Choice, Sides } from '@isogloss/core';
import { openMemory, writeMemory } from '@isogloss/formats';
import { clean } from '@isogloss/pipeline';
import type { Command } from 'commander';
import { type ClusterFlags, clusterFlags, withCluster } from '../cluster-flags.js';
import { type DictionaryFlags, dictionaryFlags } from '../dictionary-flags.js';
import { encoderFlags } from '../encoder-flag.js';
import { type CommonFlags, invoke } from '../invocation.js';
import {
  inputFlags,
  languagesOption,
  modelOption,
  outputFlags,
  runtimeFlags,
  withFlags,
} from '../options.js';
import { parseChoice, parseProbability, repeated } from '../parse-values.js';
import { propertyFlags } from '../property-flag.js';

interface Flags extends CommonFlags, DictionaryFlags, ClusterFlags {
  readonly langs?: Sides<string>;
  readonly model?: string;
  readonly threshold?: number;
  readonly rejected?: string;
  readonly keepRepeats?: boolean;
  readonly check?: Choice[];
  readonly skipCheck?: string[];
}

export function addClean(program: Command): void {
  const command = program
    .command('clean')
    .description('score each unit of a memory, and set the faulty ones aside with the reason')
    .argument('<pairs...>', 'files of pairs, folders of them, or two parallel files')
    .addOption(languagesOption())
    .option(
      '--threshold <p>',
      'the least probability of a unit that is kept (default: 0.5)',
      parseProbability,
    )
    .option('--rejected <file>', 'write the other units here, in the format of its extension')
    .option('--keep-repeats', 'judge a unit that comes again like any other')
    .option(
      '--check <name>',
      'a check with its options, as name:key=value; see `plugins check`; may be repeated',
      (text: string, earlier: Choice[] = []) => [...earlier, parseChoice(text)],
    )
    .option('--skip-check <name>', 'do without this check; may be repeated', repeated)
    .addOption(modelOption());
  withFlags(
    command,
    dictionaryFlags,
    encoderFlags,
    outputFlags,
    propertyFlags,
    inputFlags,
    runtimeFlags,
    clusterFlags,
  )
    .addHelpText(
      'after',
      '\nExamples:\n  isogloss clean old.tmx --langs en,fr -o clean.tmx --rejected rejected.xlsx\n' +
        '  isogloss clean corpus.en corpus.de --langs en,de --threshold 0 -o scores.tsv',
    )
    .action((paths: string[], flags: Flags) =>
      invoke(flags, async (invocation) => {
        const { run, encoder, reading, writing, dictionary, openModel } = invocation;
        const model = flags.model === undefined ? undefined : await openModel(flags.model);
        const memory = await openMemory(paths, { ...reading, languages: flags.langs ?? model?.languages });
        try {
          const options = {
            ...run,
            model,
            encoder,
            threshold: flags.threshold,
            keepRepeats: flags.keepRepeats,
            checks: flags.check,
            skipChecks: flags.skipCheck,
            dictionary: memory.languages && (await dictionary(flags, memory.languages)),
          };
          const { kept, rejected } = await withCluster(invocation, flags, (executor) =>
            clean(memory, { ...options, executor }),
          );
          await writeMemory(kept, writing);
          if (flags.rejected === undefined) return;
          await writeMemory(rejected, {
            output: flags.rejected,
            registry: run.registry,
            note: (message) => invocation.note(`${flags.rejected}: ${message}`),
          });
        } finally {
          memory.close();
        }
      }),
    );
}
