import { otherSide, parseOptions, type Side } from '@isogloss/core';
import { summarize } from '@isogloss/solvers';
import { collectDocuments, type DocumentInput, type Many, type PairInput } from '../../inputs/documents.js';
import { checkKeys } from '../../inputs/option-keys.js';
import { noteSwappedSides } from '../../inputs/swapped-sides.js';
import { counted } from '../../model/notes.js';
import { withDefaults } from '../../runtime/runtime.js';
import {
  SETTING_KEYS,
  settingSchema,
  type TopicSetting,
  topicViews,
  type WeightedWord,
  wordsOf,
} from './views.js';

const BATCH_DOCUMENTS = 256;

export interface Summary {
  readonly id: string;
  /** The heaviest first. */
  readonly words: readonly WeightedWord[];
}

/** Sums each document up in a few signed words of `side`. The documents are in the other language. */
export async function summarizeDocuments(
  inputs: Many<DocumentInput>,
  pairs: Many<PairInput>,
  options: TopicSetting,
): Promise<Summary[]> {
  checkKeys('summarizeDocuments', options, SETTING_KEYS);
  const run = withDefaults(options);
  const setting = parseOptions(settingSchema, options, 'summary');
  const documents = await collectDocuments(inputs);
  const { problem, viewOf } = await topicViews(pairs, setting, run);
  const wordsOfSide = (side: Side): readonly string[] =>
    problem[side === setting.side ? 'source' : 'target'].tokens?.terms ?? [];
  const { tokens } = viewOf(documents.slice(0, BATCH_DOCUMENTS));
  if (tokens !== undefined)
    noteSwappedSides(tokens, otherSide(setting.side), wordsOfSide, setting.languages, run.context);
  const summaries: Summary[] = [];
  for (let first = 0; first < documents.length; first += BATCH_DOCUMENTS) {
    const batch = documents.slice(first, first + BATCH_DOCUMENTS);
    const progress = (stage: string, done: number): void =>
      run.context.progress(stage, first + done, documents.length);
    const weights = summarize(
      problem,
      viewOf(batch),
      { sparsity: setting.sparsity },
      { ...run.context, progress },
    );
    summaries.push(...batch.map(({ id }, at) => ({ id, words: wordsOf(weights[at], problem.source) })));
  }
  const blanks = summaries.filter(({ words }) => words.length === 0).length;
  if (blanks > 0) {
    const language = setting.languages[otherSide(setting.side)];
    run.context.note(
      `${counted(blanks, 'document')} had no ${language} word that the pairs have, and got no summary.`,
    );
  }
  return summaries;
}
