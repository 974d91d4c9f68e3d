import { type Choice, IsoglossError, type Side, type TableRow } from '@isogloss/core';
import {
  type ClassifierEvaluation,
  loadClassifier,
  saveClassifier,
  trainClassifier,
} from '@isogloss/pipeline';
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
import { parseChoice } from '../parse-values.js';

interface TrainFlags extends CommonFlags, LanguageFlags {
  readonly output: string;
  readonly dev?: string;
  readonly method?: Choice;
}

interface ModelFlags extends CommonFlags {
  readonly model: string;
}

const MODEL_HELP = 'a classifier that `classify train` saved';

export function addClassify(program: Command): void {
  const classify = program.command('classify').description('label documents of either language');
  addTrain(classify);
  addPredict(classify);
  addEvaluate(classify);
}

function addTrain(classify: Command): void {
  const command = classify
    .command('train')
    .description('learn a classifier from pairs, of which some or all have a label')
    .argument('<pairs>', 'a file of pairs with a "label" field or column')
    .addOption(languagesOption().makeOptionMandatory())
    .requiredOption('-o, --output <file>', 'where to save the classifier')
    .option('--dev <pairs>', 'labelled pairs to tune on (default: a fifth of the labelled pairs)')
    .option(
      '--method <name>',
      'NAME or NAME:option=value,...; see `plugins classifier` (default: semantic)',
      parseChoice,
    );
  withFlags(command, inputFlags, runtimeFlags)
    .addHelpText(
      'after',
      '\nExample:\n  isogloss classify train articles.jsonl --langs en,ja -o classifier.safetensors',
    )
    .action((path: string, flags: TrainFlags) =>
      invoke(flags, async ({ run, pairs, note }) => {
        const { langs: languages, method } = flags;
        const dev = flags.dev === undefined ? undefined : pairs([flags.dev], languages);
        const classifier = await trainClassifier(pairs([path], languages), {
          ...run,
          languages,
          method,
          dev,
        });
        await saveClassifier(classifier, flags.output);
        for (const [name, value] of Object.entries(classifier.describe())) note(`${name}: ${value}`);
        note(`Saved the classifier in ${flags.output}.`);
      }),
    );
}

function addPredict(classify: Command): void {
  const command = classify
    .command('predict')
    .description('give each document its likeliest label, and the probability of that label')
    .argument('<files...>', 'documents; with --side both, a file of pairs or two parallel files')
    .requiredOption('-m, --model <file>', MODEL_HELP)
    .addOption(
      new Option('--side <side>', "which of the classifier's languages the input is in")
        .choices(['source', 'target', 'both'])
        .makeOptionMandatory(),
    );
  withFlags(command, outputFlags, inputFlags, runtimeFlags).action(
    (paths: string[], flags: ModelFlags & { readonly side: Side | 'both' }) =>
      invoke(flags, async ({ run, documents, pairs, write }) => {
        const { side } = flags;
        if (side !== 'both' && paths.length > 1) {
          throw new IsoglossError(
            'usage',
            `--side ${side} takes one file or folder, and ${paths.length} were given.`,
          );
        }
        const classifier = await loadClassifier(flags.model, run);
        const { languages } = classifier;
        const predictions = await (side === 'both'
          ? classifier.predictPairs(pairs(paths, languages))
          : classifier.predict(documents(paths[0], languages[side]), side));
        const rows = predictions.map(({ id, label, score }) => ({ id, label, score: rounded(score) }));
        await write({ columns: ['id', 'label', 'score'], rows });
      }),
  );
}

function addEvaluate(classify: Command): void {
  const command = classify
    .command('evaluate')
    .description('measure accuracy, and the average precision of each class, from either side and from both')
    .argument('<pairs>', 'a file of labelled pairs')
    .requiredOption('-m, --model <file>', MODEL_HELP);
  withFlags(command, outputFlags, inputFlags, runtimeFlags).action((path: string, flags: ModelFlags) =>
    invoke(flags, async ({ run, pairs, write }) => {
      const classifier = await loadClassifier(flags.model, run);
      const evaluations = await classifier.evaluate(pairs([path], classifier.languages));
      const rows = Object.entries(evaluations).flatMap(([side, evaluation]) => rowsOf(side, evaluation));
      await write({ columns: ['side', 'metric', 'label', 'items', 'value'], rows });
    }),
  );
}

function rowsOf(side: string, { items, accuracy, classes }: ClassifierEvaluation): TableRow[] {
  return [
    { side, metric: 'accuracy', label: '', items, value: rounded(accuracy) },
    ...classes.map(({ averagePrecision, ...named }) => ({
      side,
      metric: 'average_precision',
      ...named,
      value: rounded(averagePrecision),
    })),
  ];
}
