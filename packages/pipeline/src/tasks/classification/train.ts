import {
  type Batch,
  bothSides,
  type Choice,
  choiceSchema,
  type Examples,
  type Pair,
  parseOptions,
  type Sides,
  UNLABELLED,
  z,
} from '@isogloss/core';
import { createBatch } from '@isogloss/corpus';
import { collectPairs, type Many, type PairInput, sidesOf } from '../../inputs/documents.js';
import { checkKeys, type Keys, RUN_KEYS } from '../../inputs/option-keys.js';
import type { RunOptions } from '../../inputs/run-options.js';
import { noteSwappedSides } from '../../inputs/swapped-sides.js';
import { withDefaults } from '../../runtime/runtime.js';
import { arrangePairs, labelOf } from './labelled-pairs.js';
import { type TextClassifier, textClassifier } from './text-classifier.js';
import {
  type ClassifierFeature,
  defaultFeatures,
  featureSchema,
  fitFeatures,
  openFeatures,
} from './text-features.js';

export interface ClassifierOptions extends RunOptions {
  /** Language tags, such as `{ source: 'en', target: 'ja' }`. */
  readonly languages: Sides<string>;
  /** A classifier plugin. The default is `semantic`. */
  readonly method?: Choice;
  /** Labelled pairs to tune on. Without them, a fifth of the labelled pairs is held out. */
  readonly dev?: Many<PairInput>;
  readonly tokenizer?: Choice;
  /** The default is words, character grams and opening words. */
  readonly features?: readonly ClassifierFeature[];
}

const KEYS: Keys<ClassifierOptions> = {
  languages: true,
  method: true,
  dev: true,
  tokenizer: true,
  features: true,
  ...RUN_KEYS,
};

const optionsSchema = z.object({
  languages: z.strictObject({ source: z.string().min(1), target: z.string().min(1) }),
  method: choiceSchema.default('semantic'),
  tokenizer: choiceSchema.default('words'),
  features: z.array(featureSchema).min(1).optional(),
});

/** Learns from pairs, of which some have a label. The others still show how the two languages relate. */
export async function trainClassifier(
  inputs: Many<PairInput>,
  options: ClassifierOptions,
): Promise<TextClassifier> {
  checkKeys('trainClassifier', options, KEYS);
  const { registry, context } = withDefaults(options);
  const { languages, ...chosen } = parseOptions(optionsSchema, options, 'classifier');
  const method = registry.resolve('classifier', chosen.method);
  const tokenizer = registry.configure('tokenizer', chosen.tokenizer);
  const { labels, train, dev } = arrangePairs(
    await collectPairs(inputs),
    await collectPairs(options.dev ?? []),
    context,
  );

  const batchesOf = (pairs: readonly Pair[]): Sides<Batch> =>
    bothSides((side) => createBatch(sidesOf(pairs)[side], { language: languages[side], tokenizer }, context));
  const [batches, devBatches] = [batchesOf(train), batchesOf(dev)];
  noteSwappedSides(
    devBatches.source.tokens,
    'source',
    (side) => batches[side].tokens.terms,
    languages,
    context,
  );
  const wanted = chosen.features ?? z.array(featureSchema).parse(defaultFeatures(train.length));
  const features = bothSides((side) => fitFeatures(wanted, batches[side], registry, context));
  const transforms = bothSides((side) => openFeatures(features[side], registry));
  const classes = new Map<string | undefined, number>(labels.map((label, at) => [label, at]));
  const examplesOf = (pairs: readonly Pair[], texts: Sides<Batch>): Examples => ({
    ...bothSides((side) => transforms[side](texts[side], context)),
    labels: Int32Array.from(pairs, (pair) => classes.get(labelOf(pair)) ?? UNLABELLED),
  });

  const problem = {
    classes: labels.length,
    train: examplesOf(train, batches),
    dev: examplesOf(dev, devBatches),
  };
  const state = registry.create('classifier', method).fit(problem, context).save();
  const unlabelled = problem.train.labels.filter((label) => label === UNLABELLED).length;
  const pairs = { labelled: train.length - unlabelled, unlabelled, dev: dev.length };
  return textClassifier(
    {
      languages,
      labels,
      tokenizer: registry.resolve('tokenizer', chosen.tokenizer),
      features,
      method,
      state,
      pairs,
    },
    { registry, context },
  );
}
