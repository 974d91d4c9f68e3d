import type { Choice } from '@isogloss/core';
import { readLines } from '@isogloss/formats';
import { evaluateTranslator, loadTranslator, saveTranslator, trainTranslator } from '@isogloss/pipeline';
import { type Command, Option } from 'commander';
import { type CommonFlags, invoke, rounded } from '../invocation.js';
import {
  inputFlags,
  type LanguageFlags,
  languagesOption,
  outputFlags,
  runtimeFlags,
  withFlags,
} from '../options.js';
import { parseChoice, repeated } from '../parse-values.js';
import { writeLines } from '../write-lines.js';

interface TrainFlags extends CommonFlags, LanguageFlags {
  readonly output: string;
  readonly dev?: string[];
  readonly method?: Choice;
}

interface ModelFlags extends CommonFlags {
  readonly model: string;
}

const PAIRS = 'a file of sentence pairs (JSON Lines, CSV, TMX and more), or two parallel files';

const modelOption = (): Option =>
  new Option('-m, --model <file>', 'a model that `translate train` saved').makeOptionMandatory();

export function addTranslate(program: Command): void {
  const translate = program
    .command('translate')
    .description('train and use a small translator, for narrow domains and research')
    .addHelpText(
      'after',
      '\nExample:\n  isogloss translate train memory.tmx --langs fr,en -o fr-en.safetensors\n  isogloss translate text lines.txt -m fr-en.safetensors',
    );
  addTrain(translate);
  addText(translate);
  addEvaluate(translate);
}

function addTrain(translate: Command): void {
  const command = translate
    .command('train')
    .description('learn to translate from pairs of sentences')
    .argument('<pairs...>', PAIRS)
    .addOption(languagesOption().makeOptionMandatory())
    .requiredOption('-o, --output <file>', 'where to save the model')
    .option(
      '--dev <pairs>',
      'pairs to tune on; give it twice for two parallel files (default: a tenth of the training pairs, 500 at most)',
      repeated,
    )
    .option(
      '--method <name>',
      'NAME or NAME:option=value,...; see `plugins translator` (default: combined)',
      parseChoice,
    );
  withFlags(command, inputFlags, runtimeFlags).action((paths: string[], flags: TrainFlags) =>
    invoke(flags, async ({ run, pairs, note }) => {
      const { langs: languages, method } = flags;
      const dev = flags.dev && pairs(flags.dev, languages);
      await saveTranslator(
        await trainTranslator(pairs(paths, languages), { ...run, languages, method, dev }),
        flags.output,
      );
      note(`Saved the translator in ${flags.output}.`);
    }),
  );
}

function addText(translate: Command): void {
  const command = translate
    .command('text')
    .description('translate plain text: one line out for each line in')
    .argument('<file>', 'a text file, or - for standard input')
    .addOption(modelOption())
    .option('-o, --output <file>', 'write here, whole or not at all (default: standard output)')
    .option('--encoding <name>', 'the encoding of text that is not UTF-8, such as windows-1252');
  withFlags(command, runtimeFlags).action((path: string, flags: ModelFlags) =>
    invoke(flags, async ({ run, reading }) => {
      const model = await loadTranslator(flags.model, run);
      await writeLines(model.translateEach(readLines(path, reading)), flags.output);
    }),
  );
}

function addEvaluate(translate: Command): void {
  const command = translate
    .command('evaluate')
    .description('measure BLEU on pairs that training did not see')
    .argument('<pairs...>', PAIRS)
    .addOption(modelOption());
  withFlags(command, outputFlags, inputFlags, runtimeFlags).action((paths: string[], flags: ModelFlags) =>
    invoke(flags, async ({ run, pairs, write }) => {
      const model = await loadTranslator(flags.model, run);
      const results = await evaluateTranslator(model, pairs(paths, model.languages));
      const rows = results.map(({ bleu, lengthRatio, signature }) => ({
        bleu: rounded(bleu),
        length_ratio: rounded(lengthRatio),
        signature,
      }));
      await write({ columns: ['bleu', 'length_ratio', 'signature'], rows });
    }),
  );
}
