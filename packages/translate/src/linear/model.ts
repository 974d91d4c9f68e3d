import { float32Schema, z } from '@isogloss/core';
import { decode } from '../search/decoder.js';
import { bestCandidates, type Candidate } from '../search/n-best.js';
import { optionsFor, type PhraseBook, phraseBookSchema } from '../search/phrase-book.js';
import {
  type Move,
  type Option,
  remembered,
  replay,
  type Scored,
  type Scorer,
  type Step,
} from '../search/scorer.js';
import type { Source } from '../search/word-book.js';
import { extendHash } from '../sequences.js';
import { LOCAL_NAMES, type LocalFeature, openLocalFeature } from './local-features.js';
import { openSequenceFeature, type SequenceFeature, sequenceFeatureSchema } from './sequence-features.js';

/** Scores a translation by a weighted sum of features (Och and Ney 2002). */
export type LinearModel = {
  readonly book: PhraseBook;
  readonly local: readonly LocalFeature[];
  readonly sequence: readonly SequenceFeature[];
  /** Those of the local features, then those of the sequence features. */
  readonly weights: readonly number[];
  readonly beam: number;
  readonly swaps: boolean;
  /** How many of the best translations vote for the one that is given. */
  readonly voters: number;
};

export const linearModelSchema: z.ZodType<LinearModel> = z.object({
  book: phraseBookSchema,
  local: z.array(z.object({ name: z.enum(LOCAL_NAMES), values: float32Schema.optional() })),
  sequence: z.array(sequenceFeatureSchema),
  weights: z.array(z.number()),
  beam: z.int().min(1),
  swaps: z.boolean(),
  voters: z.int().min(1),
});

interface LinearState extends Scored {
  /** The weighted sum of the local features. */
  readonly local: number;
  readonly parts: readonly Scored[];
}

export interface LinearScorer extends Scorer<LinearState> {
  /** The value of each feature for a whole translation, in the order of the weights. */
  featuresOf(steps: readonly Step[]): number[];
}

export function linearScorer(model: LinearModel, source: Source): LinearScorer {
  const locals = model.local.map(openLocalFeature);
  const scorers = model.sequence.map((feature) => openSequenceFeature(feature, source));
  const weights = model.weights.slice(locals.length);
  const localScores = remembered((option) => {
    const under = (move: Move): number =>
      locals.reduce((sum, feature, k) => sum + model.weights[k] * feature(option, move), 0);
    return { straight: under('straight'), earlier: under('earlier'), later: under('later') };
  });
  const combine = (local: number, parts: readonly Scored[]): LinearState => {
    let score = local;
    let key = 0;
    for (let k = 0; k < parts.length; k++) {
      score += weights[k] * parts[k].score;
      key = parts.length === 1 ? parts[k].key : extendHash(key, parts[k].key);
    }
    return { score, key, local, parts };
  };
  const scorer: LinearScorer = {
    start: combine(
      0,
      scorers.map(({ start }) => start),
    ),
    estimate: (option: Option) =>
      scorers.reduce(
        (sum, part, k) => sum + weights[k] * part.estimate(option),
        localScores(option).straight,
      ),
    extend: ({ local, parts }, option, move, covered) =>
      combine(
        local + localScores(option)[move],
        scorers.map((part, k) => part.extend(parts[k], option, move, covered)),
      ),
    finish: ({ local, parts }) =>
      combine(
        local,
        scorers.map((part, k) => part.finish(parts[k])),
      ),
    featuresOf: (steps) => [
      ...locals.map((feature) => steps.reduce((sum, { option, move }) => sum + feature(option, move), 0)),
      ...replay(scorer, steps).parts.map(({ score }) => score),
    ],
  };
  return scorer;
}

/** Up to `count` distinct translations, the best first. */
export function search(
  model: LinearModel,
  source: Source,
  count: number,
): { candidates: Candidate[]; scorer: LinearScorer } {
  const scorer = linearScorer(model, source);
  return { candidates: bestCandidates(decode(optionsFor(model.book, source), scorer, model), count), scorer };
}
