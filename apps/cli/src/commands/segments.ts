import { readPairs } from '@isogloss/formats';
import { alignSegments, segmentTable } from '@isogloss/pipeline';
import type { Command } from 'commander';
import { readCheckedPairs } from '../checked-pairs.js';
import { type DictionaryFlags, dictionaryFlags } from '../dictionary-flags.js';
import { encoderFlags } from '../encoder-flag.js';
import { type CommonFlags, invoke } from '../invocation.js';
import { type LanguageCheckFlags, languageCheckOption } from '../language-flags.js';
import { inputFlags, languagesOption, outputFlags, runtimeFlags, withFlags } from '../options.js';
import { propertyFlags } from '../property-flag.js';
import { reportOption, writeSentenceReport } from '../report-flag.js';
import { type SegmentFlags, segmentFlags, segmentSettings } from '../segment-flags.js';
import { tagFlags } from '../tags-flag.js';
import { formatOfTexts } from '../two-texts.js';

interface Flags extends CommonFlags, LanguageCheckFlags, SegmentFlags, DictionaryFlags {
  readonly report?: string;
}

export function addSegments(program: Command): void {
  const command = program
    .command('segments')
    .description('find the pairs of sentences in documents that are known to go together')
    .argument(
      '<pairs...>',
      'a file of pairs, two documents, two parallel files, or two folders whose files have the same names',
    )
    .addOption(languagesOption())
    .addOption(languageCheckOption())
    .addOption(reportOption());
  withFlags(
    command,
    dictionaryFlags,
    encoderFlags,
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
        const { run, encoder, dictionary, write } = invocation;
        const reading = { ...invocation.reading, format: await formatOfTexts(invocation, paths, flags) };
        const { languages, pairs } = await readCheckedPairs(
          { ...invocation, pairs: (files, languages) => readPairs(files, { ...reading, languages }) },
          paths,
          flags,
        );
        const options = {
          ...run,
          encoder,
          ...segmentSettings(flags),
          languages,
          dictionary: await dictionary(flags, languages),
        };
        const segments = await alignSegments(pairs, options);
        await write(segmentTable(segments, languages));
        if (flags.report === undefined) return;
        const review = { languages, pairs: pairs.map((pair) => ({ ...pair, score: 1 })) };
        await writeSentenceReport(invocation, flags.report, review, { options, segments });
      }),
    );
}
