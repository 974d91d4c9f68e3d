import {
  bothSides,
  choiceSchema,
  type Document,
  IsoglossError,
  parseOptions,
  SIDES,
  type Side,
  type Sides,
  stateSchema,
  type View,
  z,
} from '@isogloss/core';
import { createBatch } from '@isogloss/corpus';
import { rowNorms } from '@isogloss/linalg';
import {
  collectPairs,
  type DocumentInput,
  eachDocument,
  type Many,
  type PairInput,
} from '../../inputs/documents.js';
import type { RunOptions } from '../../inputs/run-options.js';
import { noteSwappedSides } from '../../inputs/swapped-sides.js';
import { counted } from '../../model/notes.js';
import { type ClassifierEvaluation, evaluatePredictions, type Prediction } from './evaluate.js';
import { labelOf, noteUnseenLabels } from './labelled-pairs.js';
import { openFeatures, savedFeaturesSchema, vocabularyOf } from './text-features.js';

const BATCH_ITEMS = 4096;

export const savedClassifierSchema = z.object({
  languages: z.object({ source: z.string(), target: z.string() }),
  labels: z.array(z.string()),
  tokenizer: choiceSchema,
  features: z.object({ source: savedFeaturesSchema, target: savedFeaturesSchema }),
  method: choiceSchema,
  state: stateSchema,
  pairs: z.object({ labelled: z.int(), unlabelled: z.int(), dev: z.int() }),
});

export type SavedClassifier = z.output<typeof savedClassifierSchema>;

/** Labels a document of either language, or a pair. */
export interface TextClassifier {
  readonly languages: Sides<string>;
  readonly labels: readonly string[];
  predict(documents: Many<DocumentInput>, side: Side): Promise<Prediction[]>;
  /** From both sides. A pair with an empty side is judged by the other. */
  predictPairs(pairs: Many<PairInput>): Promise<Prediction[]>;
  /** On the labelled pairs, from either side alone and from both. */
  evaluate(pairs: Many<PairInput>): Promise<Record<Side | 'both', ClassifierEvaluation>>;
  describe(): Readonly<Record<string, string | number>>;
}

const states = new WeakMap<TextClassifier, SavedClassifier>();

/** All that a classifier's file holds. */
export function stateOf(classifier: TextClassifier): SavedClassifier {
  const state = states.get(classifier);
  if (state !== undefined) return state;
  throw new IsoglossError('usage', 'This is no classifier from `trainClassifier` or `loadClassifier`.');
}

type Item = Partial<Sides<Document>> & { readonly id: string };

/** Documents as the classifier sees them. */
function viewMaker(
  { languages, tokenizer, features }: Pick<SavedClassifier, 'languages' | 'tokenizer' | 'features'>,
  { registry, context }: Required<RunOptions>,
): (documents: readonly Document[], side: Side) => View {
  const configured = registry.configure('tokenizer', tokenizer);
  const transforms = bothSides((side) => openFeatures(features[side], registry));
  return (documents, side) =>
    transforms[side](
      createBatch(documents, { language: languages[side], tokenizer: configured }, context),
      context,
    );
}

export function textClassifier(saved: SavedClassifier, run: Required<RunOptions>): TextClassifier {
  const { languages, labels, method, pairs } = saved;
  const { registry, context } = run;
  const viewOf = viewMaker(saved, run);
  const fitted = registry.create('classifier', method).restore(saved.state);

  const wordsOf = (side: Side): readonly string[] => vocabularyOf(saved.features[side], registry);

  async function predict(items: Many<Item>, sides: readonly Side[]): Promise<Prediction[]> {
    const predictions: Prediction[] = [];
    let blanks = 0;
    for await (const batch of inBatches(items)) {
      const views = bothSides((side) =>
        sides.includes(side)
          ? viewOf(
              batch.flatMap((item) => item[side] ?? []),
              side,
            )
          : undefined,
      );
      const words = predictions.length === 0 ? views[sides[0]]?.tokens : undefined;
      if (words !== undefined) noteSwappedSides(words, sides[0], wordsOf, languages, context);
      const norms = SIDES.flatMap((side) => (views[side] ? [rowNorms(views[side].matrix)] : []));
      const { values } = fitted.predict(views, context);
      for (const [row, { id }] of batch.entries()) {
        const probabilities = values.subarray(row * labels.length, (row + 1) * labels.length);
        const score = Math.max(...probabilities);
        predictions.push({ id, label: labels[probabilities.indexOf(score)], score, probabilities });
        if (norms.every((ofSide) => ofSide[row] === 0)) blanks++;
      }
    }
    if (blanks > 0) {
      const spoken = sides.map((side) => languages[side]).join(' or ');
      const count = `${blanks.toLocaleString('en')} of ${counted(predictions.length, 'item')}`;
      context.note(`${count} had no ${spoken} word that the model knows, and got the commonest class.`);
    }
    return predictions;
  }

  const classifier: TextClassifier = {
    languages,
    labels,
    async predict(documents, side) {
      parseOptions(z.object({ side: z.enum(SIDES) }), { side }, 'prediction');
      return predict(asItems(documents, side), [side]);
    },
    predictPairs: async (inputs) => predict(await collectPairs(inputs), SIDES),
    async evaluate(inputs) {
      const labelled = (await collectPairs(inputs)).filter((pair) => labelOf(pair) !== undefined);
      if (labelled.length === 0) throw new IsoglossError('input', 'No pair has a label to evaluate against.');
      noteUnseenLabels(labelled, labels, 'They count as errors.', context);
      const truth = labelled.flatMap((pair) => labelOf(pair) ?? []);
      const from = async (...sides: Side[]): Promise<ClassifierEvaluation> =>
        evaluatePredictions(await predict(labelled, sides), truth, labels);
      return { source: await from('source'), target: await from('target'), both: await from(...SIDES) };
    },
    describe: () => ({
      languages: `${languages.source},${languages.target}`,
      method: typeof method === 'string' ? method : method.name,
      classes: labels.length,
      'labelled pairs': pairs.labelled,
      'unlabelled pairs': pairs.unlabelled,
      'dev pairs': pairs.dev,
      ...fitted.describe?.(),
    }),
  };
  states.set(classifier, saved);
  return classifier;
}

async function* asItems(documents: Many<DocumentInput>, side: Side): AsyncGenerator<Item> {
  for await (const document of eachDocument(documents)) yield { id: document.id, [side]: document };
}

async function* inBatches(items: Many<Item>): AsyncGenerator<Item[]> {
  const batch: Item[] = [];
  for await (const item of items) if (batch.push(item) === BATCH_ITEMS) yield batch.splice(0);
  if (batch.length > 0) yield batch;
}
