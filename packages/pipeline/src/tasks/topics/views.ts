import {
  bothSides,
  type Choice,
  choiceSchema,
  type Document,
  IsoglossError,
  otherSide,
  type Problem,
  type Side,
  type Sides,
  type View,
  z,
} from '@isogloss/core';
import { createBatch } from '@isogloss/corpus';
import type { SparseWeights } from '@isogloss/solvers';
import { collectPairs, inContentOrder, type Many, type PairInput, sidesOf } from '../../inputs/documents.js';
import { type Keys, RUN_KEYS } from '../../inputs/option-keys.js';
import type { RunOptions } from '../../inputs/run-options.js';
import { counted } from '../../model/notes.js';

export interface TopicSetting extends RunOptions {
  /** Language tags, such as `{ source: 'en', target: 'ja' }`. */
  readonly languages: Sides<string>;
  /** The side whose words make up a topic or a summary. The default is the source. */
  readonly side?: Side;
  /** From 0 towards 1: the higher, the fewer words. The default is 0.3. */
  readonly sparsity?: number;
  readonly tokenizer?: Choice;
  readonly weighting?: Choice;
}

export const SETTING_KEYS: Keys<TopicSetting> = {
  languages: true,
  side: true,
  sparsity: true,
  tokenizer: true,
  weighting: true,
  ...RUN_KEYS,
};

export const settingSchema = z.object({
  languages: z.strictObject({ source: z.string().min(1), target: z.string().min(1) }),
  side: z.enum(['source', 'target']).default('source'),
  sparsity: z.number().min(0).lt(1).default(0.3),
  tokenizer: choiceSchema.default('words'),
  weighting: choiceSchema.default({
    name: 'tfidf',
    stopWords: true,
    minDocuments: 4,
    maxShare: 0.5,
    maxTerms: 50_000,
  }),
});

export interface WeightedWord {
  readonly word: string;
  readonly weight: number;
}

/** The pairs as the solver takes them: its source is the side of the words, and its target the other. */
export interface TopicViews {
  readonly problem: Problem;
  /** The rows of the problem's target. */
  readonly documents: readonly Document[];
  /** More documents of that language. */
  viewOf(documents: readonly Document[]): View;
}

export async function topicViews(
  inputs: Many<PairInput>,
  setting: z.output<typeof settingSchema>,
  { registry, context }: Required<RunOptions>,
): Promise<TopicViews> {
  const tokenizer = registry.configure('tokenizer', setting.tokenizer);
  const weighting = registry.create('weighting', setting.weighting);
  const given = await collectPairs(inputs);
  const filled = given.filter(({ source, target }) => /\S/.test(source.text) && /\S/.test(target.text));
  if (filled.length < given.length)
    context.note(`Left out ${counted(given.length - filled.length, 'pair')} with an empty side.`);
  const documents = sidesOf(inContentOrder(filled, context.seed));
  const sides = bothSides((side) => {
    const options = { language: setting.languages[side], tokenizer };
    const batch = createBatch(documents[side], options, context);
    const vectorizer = weighting.fit([batch], context);
    if (vectorizer.columns === 0) {
      const problem = `No ${options.language} word is common enough for a topic, in ${counted(filled.length, 'pair')}.`;
      throw new IsoglossError('input', problem, { remedy: 'Give more pairs.' });
    }
    const viewOf = (texts = batch): View => ({
      matrix: vectorizer.transform(texts, context),
      terms: vectorizer.terms,
      tokens: texts.tokens,
    });
    return {
      view: viewOf(),
      viewOf: (more: readonly Document[]) => viewOf(createBatch(more, options, context)),
    };
  });
  const other = otherSide(setting.side);
  return {
    problem: { source: sides[setting.side].view, target: sides[other].view },
    documents: documents[other],
    viewOf: sides[other].viewOf,
  };
}

export function wordsOf(weights: SparseWeights, { terms = [] }: View): WeightedWord[] {
  return weights.map(({ index, weight }) => ({ word: terms[index], weight }));
}
