import { readPairs } from '@isogloss/formats';
import { alignSegments, segmentTable } from '@isogloss/pipeline';
import type { Command } from 'commander';
import { readCheckedPairs } from '../checked-pairs.js';
import { type DictionaryFlags, dictionaryFlags } from '../dictionary-flags.js';
import { type CommonFlags, invoke } from '../invocation.js';
import { type LanguageCheckFlags, languageCheckOption } from '../language-flags.js';
import { inputFlags, languagesOption, outputFlags, runtimeFlags, withFlags } from '../options.js';
import { propertyFlags } from '../property-flag.js';
import { type SegmentFlags, segmentFlags, segmentSettings } from '../segment-flags.js';
import { tagFlags } from '../tags-flag.js';
import { formatOfTexts } from '../two-texts.js';

interface Flags extends CommonFlags, LanguageCheckFlags, SegmentFlags, DictionaryFlags {}

export function addSegments(program: Command): void {
  const command = program
    .command('segments')
    .description('find the pairs of sentences in documents that are known to go together')
    .argument(
      '<pairs...>',
      'a file of pairs, two documents, two parallel files, or two folders whose files have the same names',
    )
    .addOption(languagesOption())
    .addOption(languageCheckOption());
  withFlags(
    command,
    dictionaryFlags,
    segmentFlags,
    tagFlags,
    outputFlags,
    propertyFlags,
    inputFlags,
    runtimeFlags,
  )
    .addHelpText(
      'after',
      '\nExamples:\n  isogloss segments english/ french/ --langs en,fr -o memory.tmx\n' +
        '  isogloss segments book.en.txt book.fr.txt --langs en,fr',
    )
    .action((paths: string[], flags: Flags) =>
      invoke(flags, async (invocation) => {
        const { run, dictionary, write } = invocation;
        const reading = { ...invocation.reading, format: await formatOfTexts(invocation, paths, flags) };
        const { languages, pairs } = await readCheckedPairs(
          { ...invocation, pairs: (files, languages) => readPairs(files, { ...reading, languages }) },
          paths,
          flags,
        );
        const options = {
          ...run,
          ...segmentSettings(flags),
          languages,
          dictionary: await dictionary(flags, languages),
        };
        await write(segmentTable(await alignSegments(pairs, options), languages));
      }),
    );
}
