import { alignSegments, segmentTable } from '@isogloss/pipeline';
import type { Command } from 'commander';
import { type DictionaryFlags, dictionaryFlags } from '../dictionary-flags.js';
import { type CommonFlags, invoke } from '../invocation.js';
import {
  inputFlags,
  type LanguageFlags,
  languagesOption,
  outputFlags,
  runtimeFlags,
  withFlags,
} from '../options.js';
import { propertyFlags } from '../property-flag.js';
import { type SegmentFlags, segmentFlags, segmentSettings } from '../segment-flags.js';

interface Flags extends CommonFlags, LanguageFlags, SegmentFlags, DictionaryFlags {}

export function addSegments(program: Command): void {
  const command = program
    .command('segments')
    .description('find the pairs of sentences in documents that are known to go together')
    .argument(
      '<pairs...>',
      'a file of pairs, two parallel files, or two folders whose files have the same names',
    )
    .addOption(languagesOption().makeOptionMandatory());
  withFlags(command, dictionaryFlags, segmentFlags, outputFlags, propertyFlags, inputFlags, runtimeFlags)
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
