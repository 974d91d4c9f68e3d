import { type DenseMatrix, type Document, parseOptions, z } from '@isogloss/core';
import { transpose } from '@isogloss/linalg';
import { primalDual } from '@isogloss/solvers';
import type { Many, PairInput } from '../../inputs/documents.js';
import { checkKeys, type Keys } from '../../inputs/option-keys.js';
import { withDefaults } from '../../runtime/runtime.js';
import {
  SETTING_KEYS,
  settingSchema,
  type TopicSetting,
  topicViews,
  type WeightedWord,
  wordsOf,
} from './views.js';

const CLOSEST_DOCUMENTS = 10;

export interface TopicOptions extends TopicSetting {
  /** The most topics to find. The default is 20. */
  readonly count?: number;
  /** Whether the other side of a topic is documents (the default) or words. */
  readonly form?: 'primal-dual' | 'primal-primal';
}

const KEYS: Keys<TopicOptions> = { count: true, form: true, ...SETTING_KEYS };

/** One sparse component. Each list has its heaviest entry first. */
export interface Topic {
  readonly words: readonly WeightedWord[];
  /** Of the other language, in the primal-dual form. */
  readonly documents: readonly (Document & { readonly weight: number })[];
  /** Of the other language, in the primal-primal form. */
  readonly otherWords: readonly WeightedWord[];
  /** The ten documents of the other language that score highest on it. */
  readonly closest: readonly Document[];
  /** Of the two sides, over the pairs. */
  readonly correlation: number;
}

const topicSchema = settingSchema.extend({
  count: z.int().min(1).default(20),
  form: z.enum(['primal-dual', 'primal-primal']).default('primal-dual'),
});

/** What the pairs are about, by primal-dual sparse CCA. */
export async function findTopics(pairs: Many<PairInput>, options: TopicOptions): Promise<Topic[]> {
  checkKeys('findTopics', options, KEYS);
  const run = withDefaults(options);
  const { count, form, ...setting } = parseOptions(topicSchema, options, 'topics');
  const solver = primalDual.create({ dimensions: count, form, sparsity: setting.sparsity });
  const { problem, documents } = await topicViews(pairs, setting, run);
  const { components, coordinates } = solver.fit(problem, run.context);
  const scores = transpose(coordinates(problem.target, 'target', run.context));
  if (components.length < count)
    run.context.note(`The pairs hold only ${components.length} of the ${count} topics asked for.`);
  return components.map(({ source, target, correlation }, topic) => ({
    words: wordsOf(source, problem.source),
    documents:
      form === 'primal-dual' ? target.map(({ index, weight }) => ({ ...documents[index], weight })) : [],
    otherWords: form === 'primal-primal' ? wordsOf(target, problem.target) : [],
    closest: highest(scores, topic).map((row) => documents[row]),
    correlation,
  }));
}

function highest({ columns, values }: DenseMatrix, row: number): number[] {
  const scores = values.subarray(row * columns, (row + 1) * columns);
  return [...scores.keys()].sort((a, b) => scores[b] - scores[a]).slice(0, CLOSEST_DOCUMENTS);
}
