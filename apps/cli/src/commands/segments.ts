import { alignSegments, segmentTable } from '@isogloss/pipeline';
import type { Command } from 'commander';
import { type CommonFlags, invoke } from '../invocation.js';
import type { MethodFlags } from '../method-flags.js';
import {
  inputFlags,
  type LanguageFlags,
  languagesOption,
  outputFlags,
  runtimeFlags,
  withFlags,
} from '../options.js';
import { parseChoice } from '../parse-values.js';
import { type SegmentFlags, segmentFlags, segmentSettings } from '../segment-flags.js';

interface Flags
  extends CommonFlags,
    LanguageFlags,
    SegmentFlags,
    Pick<MethodFlags, 'dictionary' | 'dictionaryFormat'> {}

export function addSegments(program: Command): void {
  const command = program
    .command('segments')
    .description('find the pairs of sentences in documents that are known to go together')
    .argument(
      '<pairs...>',
      'a file of pairs, two parallel files, or two folders whose files have the same names',
    )
    .addOption(languagesOption().makeOptionMandatory())
    .option('--dictionary <file>', 'a word list or translation table, source language first')
    .option('--dictionary-format <name>', 'its format, where that cannot be told from the file', parseChoice);
  withFlags(command, segmentFlags, outputFlags, inputFlags, runtimeFlags)
    .addHelpText(
      'after',
      '\nExamples:\n  isogloss segments english/ french/ --langs en,fr -o memory.tmx\n' +
        '  isogloss segments book.en.txt book.fr.txt --input-format text --langs en,fr',
    )
    .action((paths: string[], flags: Flags) =>
      invoke(flags, async ({ run, pairs, dictionary, write }) => {
        const languages = flags.langs;
        const options = {
          ...run,
          ...segmentSettings(flags),
          languages,
          dictionary: await dictionary(flags, languages),
        };
        await write(segmentTable(await alignSegments(pairs(paths, languages), options), languages));
      }),
    );
}
