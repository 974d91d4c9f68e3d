import { assign } from '@isogloss/alignment';
import { bothSides, type Context, type Document, type Executor, SIDES, type Sides } from '@isogloss/core';
import { contentKey, sortByKey } from '../inputs/documents.js';
import { beginStage } from '../inputs/run-options.js';
import { Scorer } from '../model/scorer.js';
import type { Plan } from '../model/training/train.js';
import { type Conclusion, type Duplicate, leftOver, type Match } from './alignment.js';
import { weighSentences } from './evidence.js';
import { weighHreflang } from './hreflang.js';
import { applyModel } from './learn/apply-model.js';
import { selfTrain } from './learn/self-train.js';
import type { AlignSettings } from './options.js';
import { matchesOf, pairTheRest } from './pairs.js';
import type { Review } from './review.js';
import { ensureRoomToAlign } from './room.js';
import { contentsOf, isBlank, noteTidying, pagesOf } from './tidy/pages.js';
import { duplicatesAmong, poolOf } from './tidy/pool.js';
import { noteTwins, twinShare } from './twins.js';
import { withVectors } from './vectors.js';

/** One alignment's input, checked. */
export interface AlignJob {
  readonly documents: Sides<readonly Document[]>;
  readonly review: Review;
  /** A model, or how the job is to train one on itself. */
  readonly learner: Scorer | Plan;
  readonly settings: AlignSettings;
  readonly executor?: Executor;
  /** A host says nothing within its own group, and between groups it would earn addresses a weight that they lack. */
  readonly withoutHosts?: boolean;
}

export interface Outcome {
  /** One to one, whatever their probability. */
  readonly found: readonly Match[];
  readonly duplicates: readonly Duplicate[];
  readonly conclusion: Conclusion;
  /** The model that was given, or one trained on the likely pairs. Undefined where there are none. */
  scorer(): Scorer | undefined;
}

export function withContext(learner: Scorer | Plan, context: Context): Scorer | Plan {
  return learner instanceof Scorer
    ? learner.withContext(context)
    : { ...learner, setting: { ...learner.setting, context } };
}

/** Tidy, learn, candidates, evidence, probabilities, pairs. Every way to align documents comes here. */
export async function alignJob(job: AlignJob): Promise<Outcome> {
  const { documents, review, settings } = job;
  const { registry, context } = job.learner.setting;
  const matcher = registry.create('matcher', settings.matcher);
  ensureRoomToAlign(documents, context);

  const pages = pagesOf(documents, job.withoutHosts);
  const accepted = sortByKey(review.accepted, ({ source }) => contentKey(source));
  const taken = bothSides((side) => new Set(accepted.map((pair) => pair[side])));
  const tidied = bothSides((side) =>
    poolOf(pages[side].filter(({ given, content }) => !taken[side].has(given) && !isBlank(content))),
  );
  noteTidying(pages, job.learner.setting);
  const { learner, pools, known } = await withVectors(job.learner, tidied, contentsOf(accepted, pages));

  await beginStage('Comparing', context);
  const scored = await (learner instanceof Scorer
    ? applyModel(learner, known, pools, job)
    : selfTrain(learner, known, pools, job));

  await beginStage('Weighing pairs', context);
  let kind: Conclusion['kind'] = 'unknown';
  let wereSeen = false;
  const twins = settings.allPaired ? 0 : twinShare(pools.source, learner.setting);
  const assignment = assign(scored.candidates, {
    ...scored,
    matcher,
    allPaired: settings.allPaired,
    originals: bothSides((side) => pools[side].originals),
    isForbidden: (source, target) =>
      review.isRejected(pools.source.given[source], pools.target.given[target]),
    evidence: (first) => {
      const sentences = weighSentences(first, {
        pools,
        setting: learner.setting,
        expect: settings.expect,
        isCalibrated: scored.calibration.mateMargins.length > 0,
        twins,
      });
      kind = sentences.kind;
      wereSeen = sentences.hasTwins ?? false;
      const linked = weighHreflang(first, pools);
      return sentences.hypotheses.map((each) => ({ ...each, pairs: [...each.pairs, ...linked] }));
    },
  });

  noteTwins({ share: twins, wereSeen }, assignment, learner.setting);

  const matches = matchesOf(assignment, pools, review);
  const guesses = settings.allPaired ? pairTheRest(leftOver(documents, accepted), matches, review) : [];
  const rows = Math.min(...SIDES.map((side) => pools[side].given.length));
  return {
    found: [...accepted.map((pair) => ({ ...pair, score: 1, runnersUp: [] })), ...matches, ...guesses],
    duplicates: SIDES.flatMap((side) => duplicatesAmong(pages[side], side)),
    conclusion: {
      kind,
      matedShare: (accepted.length + assignment.mates) / Math.max(1, accepted.length + rows),
      modelFits: scored.modelFits,
    },
    scorer: () => scored.scorerFrom(assignment.links),
  };
}
