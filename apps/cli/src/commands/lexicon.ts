import type { Choice } from '@isogloss/core';
import { learnLexicon, learnPhrases, lexiconTable, mosesLines } from '@isogloss/pipeline';
import { type Command, Option } from 'commander';
import { type CommonFlags, invoke } from '../invocation.js';
import {
  inputFlags,
  type LanguageFlags,
  languagesOption,
  outputFlags,
  runtimeFlags,
  withFlags,
} from '../options.js';
import { parseChoice, parseProbability, wholeNumber } from '../parse-values.js';
import { writeLines } from '../write-lines.js';

interface Flags extends CommonFlags, LanguageFlags {
  readonly method?: 'ibm1' | 'hmm';
  readonly iterations?: number;
  readonly minProbability?: number;
  readonly tokenizer?: Choice;
  readonly phrases?: boolean;
}

export function addLexicon(program: Command): void {
  const wordFlags = ['method', 'iterations', 'minProbability', 'tokenizer', 'format'];
  const command = program
    .command('lexicon')
    .description('learn a table of word translations, which --dictionary takes')
    .argument('<pairs...>', 'a file of pairs, at best of sentences, or two parallel files')
    .addOption(languagesOption().makeOptionMandatory())
    .addOption(
      new Option('--method <name>', 'hmm also follows word order (default: ibm1)').choices(['ibm1', 'hmm']),
    )
    .option('--iterations <n>', 'rounds of training (default: 5)', wholeNumber(1))
    .option(
      '--min-probability <p>',
      'what an entry must reach in one direction (default: 0.01)',
      parseProbability,
    )
    .option('--tokenizer <name>', 'see `plugins tokenizer` (default: words)', parseChoice)
    .addOption(
      new Option('--phrases', "write a phrase table instead, in Moses's layout").conflicts(wordFlags),
    );
  withFlags(command, outputFlags, inputFlags, runtimeFlags)
    .addHelpText('after', '\nExample:\n  isogloss lexicon memory.tmx --langs en,fr -o lexicon.tsv')
    .action((paths: string[], flags: Flags) =>
      invoke(flags, async ({ run, pairs, write }) => {
        const { langs: languages, method, iterations, minProbability, tokenizer } = flags;
        const inputs = pairs(paths, languages);
        if (flags.phrases) {
          const table = await learnPhrases(inputs, { ...run, languages });
          return writeLines(mosesLines(table), flags.output);
        }
        const lexicon = await learnLexicon(inputs, {
          ...run,
          languages,
          method,
          iterations,
          minProbability,
          tokenizer,
        });
        return write(lexiconTable(lexicon, languages));
      }),
    );
}
